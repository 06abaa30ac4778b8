// A table's camera page. Browsers give the camera only to a secure page, so a plain one first shows the way there.
import(isSecureContext ? "./page.js" : "./warning.js");
