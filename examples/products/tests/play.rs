//! The products, as they play themselves and under buttons.

use embedded_graphics::prelude::Point;
use fixel::{fx, vec3};
use fixel_boards::{App, Input};
use fixel_products::{Gadget, Walker};

#[test]
fn the_tour_climbs_the_ramp_and_takes_every_gem_at_any_frame_rate() {
    for rate in [10, 25, 60] {
        let (mut walker, mut laps, mut highest) = (Walker::demonstration(), 0, fx!(0));
        for _ in 0..60 * rate {
            let before = walker.gems().count();
            walker.update(Input { elapsed: 1_000_000 / rate, buttons: [false; 4] });
            laps += u32::from(walker.gems().count() > before);
            highest = highest.max(walker.feet().y);
        }
        assert!(laps >= 3 && (0.99..1.1).contains(&highest.to_num::<f64>()), "{laps}, {highest}");
    }
}

#[test]
fn the_walker_and_its_camera_stay_in_the_court() {
    let (mut walker, mut random) = (Walker::demonstration(), fixel::toolkit::Random::new(1));
    let mut farthest = vec3!(0, 0, 0);
    for _ in 0..300 {
        let side = random.below(5);
        for _ in 0..10 {
            walker.update(Input { elapsed: 80_000, buttons: [true, side == 0, false, side == 1] });
            let (feet, eye) = (walker.feet(), walker.camera().position);
            assert!(feet.y > -0.001 && feet.x.abs() < 7.601 && feet.z.abs() < 5.601, "{feet:?}");
            assert!(eye.y > 2.6 || eye.x.abs() < 7.8 && eye.z.abs() < 5.8, "{eye:?}");
            farthest = farthest.max(feet).max(-feet);
        }
    }
    assert!(farthest.x > 7.59 && farthest.z > 5.59, "it reached no wall: {farthest:?}");
}

#[test]
fn a_touch_selects_the_part_that_the_imu_has_turned_under_it() {
    let mut gadget = Gadget::demonstration();
    let mut touch = |quaternion, x, y| {
        gadget.follow(quaternion);
        gadget.touch(Point::new(x, y));
        gadget.selected()
    };
    let (upright, tipped_forward) = ([0.0, 0.0, 0.0, 1.0], [0.52, 0.0, 0.0, 0.85]);
    assert_eq!(touch(upright, 100, 160), "case");
    assert_eq!(touch(tipped_forward, 170, 120), "gear");
    assert_eq!(touch(upright, 5, 5), "");
}
