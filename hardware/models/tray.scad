// A quarter of the tray's wall. Print two of each hand, and screw them to the base board around the felt.
include <sizes.scad>

module wall_section() {
  inset = wall_height * tan(wall_lean);
  polygon([[0, 0], [flange, 0], [flange, skin], [skin + 1, skin], [skin - inset, wall_height], [-inset, wall_height]]);
}

module tray_corner() {
  straight = floor / 2 - [corner_radius, corner_radius];
  difference() {
    union() {
      translate(straight) rotate_extrude(angle = 90) translate([corner_radius, 0]) wall_section();
      translate([floor.x / 2, straight.y + 0.01, 0]) rotate([90, 0, 0]) linear_extrude(straight.y + 0.01) wall_section();
      translate([0, floor.y / 2, 0]) rotate([90, 0, 90]) linear_extrude(straight.x + 0.01) wall_section();
    }
    out = flange - 4;
    for (at = [[10, floor.y / 2 + out], [floor.x / 2 + out, 10], straight + [1, 1] * (corner_radius + out) / sqrt(2)])
      translate([at.x, at.y, -1]) cylinder(d = wood_screw, h = skin + 2);
  }
}

module tray() for (x = [0, 1], y = [0, 1]) mirror([x, 0, 0]) mirror([0, y, 0]) tray_corner();
