BEGIN TRANSACTION;
CREATE TABLE assignment (only INTEGER PRIMARY KEY, assignment TEXT NOT NULL);
INSERT INTO "assignment" VALUES(1,'{"night":"IyzKN9q5PO2T","revision":56,"post":{"lease":"RmS9WQGr0Udu","table":2,"round":3,"phase":"playing","terms":{"rules":{"keep_dice":true,"pass_to":"left","first_roller":"scorekeeper","round_ends":"head_goal","goal":21,"hub_rings":false,"after_bell":"stop","tie_break":"die","triple_ends_turn":false,"wipeout":false,"rotation":"circle","group_size":null,"length":{"count":120,"unit":"minutes"}},"target":3,"head":false,"first":1},"names":["Rosa","O''Neil","Bev","李娜"],"sheet":[{"id":"LDL_G3lZrynL","seat":1,"breaks_tie":false,"kind":"roll","dice":[3,3,1]},{"id":"o5TN0FjChkSM","seat":1,"breaks_tie":false,"kind":"roll","dice":[1]},{"id":"XndHKVzpY8PH","seat":2,"breaks_tie":false,"kind":"roll","dice":[1,4,6]},{"id":"2ZULQLm8qUV4","seat":3,"breaks_tie":false,"kind":"roll","dice":[3,5,5]},{"id":"XZFyjDys1F9g","seat":3,"breaks_tie":false,"kind":"roll","dice":[6,4]},{"id":"DTsFyMTcpmZ0","seat":4,"breaks_tie":false,"kind":"roll","dice":[6,3,2]}],"result":null,"moves":[]},"filed":[]}');
CREATE TABLE entries (seq INTEGER PRIMARY KEY, lease TEXT NOT NULL, entry TEXT NOT NULL);
INSERT INTO "entries" VALUES(1,'RmS9WQGr0Udu','{"id":"-GV9JdoFnI57","seat":4,"breaks_tie":false,"kind":"roll","dice":[3,3]}');
COMMIT;
PRAGMA user_version = 1;
