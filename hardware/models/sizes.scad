// Every size that more than one piece depends on, in millimetres. Change these, and the pieces follow.
$fn = 48;
bed = 220;            // no piece may be longer
fit = 0.3;            // clearance between pieces that slide together
skin = 2;             // of every wall
wood_screw = 3.4;
small_screw = 1.8;    // bites an M2

// The tray. pi_node/vision/optics.py has the same floor, margin and views, and a test compares the heights.
floor = [280, 210];
margin = 15;
wall_height = 32;     // 1.7 dice
wall_lean = 20;       // degrees inwards: it turns a bounce downwards, and is the steeper prop for a cocked die
corner_radius = 45;   // more than a die's diagonal, so that none can wedge
flange = 11;

// The camera.
camera = "imx708";
view = camera == "imx708" ? [66, 41] : camera == "imx219" ? [62, 49] : camera == "ov5647" ? [53.5, 41.4] : [49.6, 38.2];
lens_height = ceil(max([for (axis = [0, 1]) (floor[axis] / 2 + margin) / tan(view[axis] / 2)]));
camera_holes = [21, 12.5];  // the lens lies between the pair that is further from the edge opposite the cable
lens_drop = 12;             // from the underside of the arm: 3 of standoff, and about 9 of camera
zero_holes = [58, 23];

// The mast stands at one end of the tray, at the corner between two players.
mast = 22;
mast_x = floor.x / 2 + flange + 24;
felt = 2;
mast_top = felt + lens_height + lens_drop;
socket = 25;

// The panel lies at the other end.
panel = [62, 150, 36];
arcade_hole = 30;
button_hole = 12.3;
led_hole = 5.1;
display_window = [15, 26];

// The lamp board: four lamps of a strip for each table.
lamp_pitch = 1000 / 60;
strip_width = 10;
tables_per_piece = 3;

echo(lens_height = lens_height);
