// Choose a piece with -D piece='"tray_left"'. Each lies as it prints.
include <sizes.scad>
use <tray.scad>
use <mast.scad>
use <boxes.scad>

piece = "table";
first_table = 1;

module face_down(height) translate([0, 0, height]) rotate([0, 180, 0]) children();

if (piece == "tray_left") tray_corner();
if (piece == "tray_right") mirror([1, 0, 0]) tray_corner();
if (piece == "mast_foot") mast_foot();
if (piece == "mast_lower") lowest_tube();
if (piece == "mast_upper") mast_tube();
if (piece == "mast_arm") mast_arm();
if (piece == "camera_spacers") camera_spacers();
if (piece == "table_panel") face_down(panel.z) table_panel();
if (piece == "hub_box") face_down(panel.z) hub_box();
if (piece == "lamp_board") lamp_board(first_table);

// The rest are only for looking at.
if (piece == "table") {
  color("burlywood") translate([-213, -150, -6]) cube([410, 300, 6]);
  color("seagreen") linear_extrude(felt) offset(corner_radius) square(floor - 2 * [corner_radius, corner_radius], center = true);
  color("orchid") render() tray();
  color("slateblue") render() stand();
  color("gold") render() translate([-floor.x / 2 - flange - panel.x / 2, 0, 0]) table_panel();
  color("forestgreen") translate([46, -15, mast_top + 20]) cube([65, 30, 2]);
  color("black") translate([0, 0, felt + lens_height]) cylinder(d = 12, h = lens_drop);
  color("white") for (at = [[-30, 10, 20], [15, -35, 50], [50, 25, 5]]) translate([at.x, at.y, felt + 9.5]) rotate(at.z) cube(19, center = true);
  %hull() {
    translate([0, 0, felt + lens_height]) cube(0.1);
    translate([0, 0, felt]) linear_extrude(0.1) square(floor, center = true);
  }
}
if (piece == "hub") {
  color("gold") render() translate([-50, 30, 0]) hub_box();
  color("orchid") for (n = [0, 1]) translate([n * (tables_per_piece * 4 * lamp_pitch + 1), 0, 0]) render() lamp_board(1 + n * tables_per_piece);
}
