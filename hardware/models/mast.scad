// The mast and its arm. The Pi rides on the arm, so that a short camera cable does; the panel's wires run up inside.
include <sizes.scad>

tubes = ceil(mast_top / (bed - socket));
tube_length = mast_top / tubes;
arm_thickness = 5;
arm_width = 36;

module hollow(outside, height) linear_extrude(height) difference() {
  square(outside, center = true);
  square(outside - 2 * skin, center = true);
}

// Each tube has a spigot that goes into the next one, or into the arm.
module mast_tube() {
  spigot = mast - 2 * skin - fit;
  difference() {
    union() {
      hollow(mast, tube_length);
      translate([0, 0, tube_length - 4]) linear_extrude(4) square(mast, center = true);
      translate([0, 0, tube_length - 1]) linear_extrude(socket - 4) square(spigot, center = true);
    }
    translate([0, 0, 1]) linear_extrude(tube_length + socket) square(spigot - 2 * skin, center = true);
  }
}

// The lowest tube stands on the board, inside this. The slot lets the wires out.
module mast_foot() difference() {
  union() {
    linear_extrude(3) square([44, 76], center = true);
    hull() {
      linear_extrude(45) square(mast + fit + 2 * skin + 1, center = true);
      linear_extrude(1) square([34, 40], center = true);
    }
  }
  translate([0, 0, -1]) linear_extrude(50) square(mast + fit, center = true);
  translate([0, -4, -1]) cube([40, 8, 13]);
  for (x = [-15, 15], y = [-31, 31]) translate([x, y, -1]) cylinder(d = wood_screw, h = 5);
}

// The lowest tube has a notch to match the foot's slot.
module lowest_tube() difference() {
  mast_tube();
  translate([0, -4, -1]) cube([40, 8, 13]);
}

// Its flat underside takes the camera, on four spacers, and two strips of light. The origin is above the lens.
module mast_arm() difference() {
  length = mast_x + mast / 2 + skin;
  union() {
    translate([-18, -arm_width / 2, 0]) cube([length + 18, arm_width, arm_thickness]);
    translate([-18, -62, 0]) cube([12, 124, 3]);
    translate([22, -62, 0]) cube([12, 124, 3]);
    for (side = [-1, 1]) translate([30, side * (arm_width / 2 - 1.5) - 1.5, 0]) hull() {
      cube([1, 3, arm_thickness]);
      translate([length - 31, 0, 0]) cube([1, 3, socket - 4]);
    }
    translate([length - mast - 2 * skin, -arm_width / 2, 0]) cube([mast + 2 * skin, arm_width, socket - 4]);
    for (x = [0, zero_holes.x], y = [-1, 1]) translate([50 + x, y * zero_holes.y / 2, 0]) cylinder(d = 5, h = 20);
  }
  translate([mast_x, 0, -1]) linear_extrude(socket) square(mast - 2 * skin, center = true);
  for (x = [0, zero_holes.x], y = [-1, 1]) translate([50 + x, y * zero_holes.y / 2, 12]) cylinder(d = small_screw, h = 9);
  // The picture's long side runs along the camera's 21 mm pair of holes, and so along the tray.
  for (x = [-1, 1], y = [0, -camera_holes.y]) translate([x * camera_holes.x / 2, y, -1]) cylinder(d = small_screw, h = 7);
}

module camera_spacers() for (n = [0:3]) translate([8 * n, 0, 0]) difference() {
  cylinder(d = 4.4, h = 3);
  translate([0, 0, -1]) cylinder(d = 2.3, h = 5);
}

module stand() translate([mast_x, 0, 0]) {
  mast_foot();
  lowest_tube();
  for (n = [1:tubes - 1]) translate([0, 0, n * tube_length]) mast_tube();
  translate([-mast_x, 0, mast_top]) mast_arm();
}
