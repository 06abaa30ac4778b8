// The table's panel and the hub's button box, open below, and the board for the rotation lamps.
include <sizes.scad>

module label(words, size) translate([0, 0, -1.2]) linear_extrude(2)
  text(words, size = size, font = "DejaVu Sans:style=Bold", halign = "center", valign = "center");

module hole(diameter) translate([0, 0, -skin - 1]) cylinder(d = diameter, h = skin + 2);

// Children are cut out of the top, with their origin in its middle.
module box(size) difference() {
  union() {
    linear_extrude(size.z) offset(5) square([size.x - 10, size.y - 10], center = true);
    linear_extrude(skin) square([16, size.y + 20], center = true);
  }
  translate([0, 0, -1]) linear_extrude(size.z - skin + 1) offset(5 - skin) square([size.x - 10, size.y - 10], center = true);
  for (end = [-1, 1]) translate([0, end * (size.y / 2 + 5.5), -1]) cylinder(d = wood_screw, h = skin + 2);
  translate([-size.x / 2 + 12, size.y / 2 - 5, -1]) cube([10, 10, 8]);
  translate([0, 0, size.z]) children();
}

// The seat lamps lie as the seats do: 1 is the scorekeeper's, and the others follow clockwise.
module table_panel() box(panel) {
  translate([0, 50, 0]) hole(arcade_hole);
  translate([0, 16, -skin - 1]) linear_extrude(skin + 2) square([display_window.y, display_window.x], center = true);
  for (seat = [1:4]) translate([0, -21, 0]) rotate(-90 * seat) translate([11, 0, 0]) rotate(90 * seat) {
    hole(led_hole);
    translate([seat == 2 ? -8 : 8, 0, 0]) label(str(seat), 5);
  }
  for (side = [-1, 1]) translate([side * 14, -54, 0]) {
    hole(button_hole);
    translate([0, -13, 0]) label(side < 0 ? "UNDO" : "PASS", 4.5);
  }
}

module hub_box() box([panel.x, 120, panel.z]) {
  translate([0, 35, 0]) hole(arcade_hole);
  translate([0, 13, 0]) label("BELL", 4.5);
  for (angle = [0:60:300], reach = [0, 7]) translate([0, -9, 0]) rotate(angle) translate([reach, 0, 0]) hole(3);
  translate([0, -36, 0]) hole(button_hole);
  translate([0, -50, 0]) label("CODE / OFF", 4.5);
}

// One unbroken strip runs along the groove. `first` is the number of this piece's first table.
module lamp_board(first = 1) difference() {
  per_table = 4 * lamp_pitch;
  cube([tables_per_piece * per_table, 62, 3]);
  translate([-1, 14, 2]) cube([tables_per_piece * per_table + 2, strip_width + 2 * fit, 2]);
  for (table = [0:tables_per_piece - 1]) translate([table * per_table, 0, 3]) {
    translate([per_table / 2, 43, 0]) label(str(first + table), 22);
    for (seat = [1:4]) translate([(seat - 0.5) * lamp_pitch, 7, 0]) label(str(seat), 6);
    if (table > 0) translate([-0.5, -1, -0.6]) cube([1, 64, 1]);
  }
  for (x = [6, tables_per_piece * per_table - 6]) translate([x, 56, -1]) cylinder(d = wood_screw, h = 5);
}
