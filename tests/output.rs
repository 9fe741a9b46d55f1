//! The band queue, the second core and the tracker, against a plain copy of each frame.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use fixel::output::{BandQueue, Lane, SecondCore, Tracker};

const WIDTH: usize = 24;
const HEIGHT: usize = 17;
const SCREEN: Rectangle = Rectangle::new(Point::zero(), Size::new(WIDTH as u32, HEIGHT as u32));

struct Random(u32);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as usize % limit
    }
}

struct Frame {
    background: u16,
    pixels: Vec<u16>,
}

/// Frames with up to three small blocks, on a background that sometimes changes.
fn frames(count: usize) -> Vec<Frame> {
    let (mut random, mut background) = (Random(1), 0);
    let mut frame = || {
        background += u16::from(random.below(10) == 0);
        let mut pixels = vec![background; WIDTH * HEIGHT];
        for _ in 0..random.below(4) {
            let corner = Point::new(random.below(WIDTH) as i32, random.below(HEIGHT) as i32);
            let block = Rectangle::with_center(corner, Size::new_equal(random.below(6) as u32));
            let area = block.intersection(&SCREEN);
            let colours: Vec<_> = area.points().map(|_| random.below(64) as u16).collect();
            show(&mut pixels, area, &colours);
        }
        Frame { background, pixels }
    };
    (0..count).map(|_| frame()).collect()
}

fn show(panel: &mut [u16], area: Rectangle, pixels: &[u16]) {
    for (point, &pixel) in area.points().zip(pixels) {
        panel[point.y as usize * WIDTH + point.x as usize] = pixel;
    }
}

fn rows(frame: &Frame, band: Rectangle) -> &[u16] {
    &frame.pixels[band.top_left.y as usize * WIDTH..][..band.size.height as usize * WIDTH]
}

#[test]
fn trimmed_frames_leave_the_same_pixels_as_whole_ones() {
    // Fewer rows than the panel has, and bands whose height changes.
    let tracker = Tracker::<{ HEIGHT - 1 }>::new();
    let (mut panel, mut random, mut sent) = (vec![999; WIDTH * HEIGHT], Random(2), 0);
    for frame in frames(500) {
        if random.below(20) == 0 {
            panel.fill(999);
            tracker.forget();
        }
        let height = 1 + random.below(5);
        for top in (0..HEIGHT as i32).step_by(height) {
            let band = Rectangle::new(Point::new(0, top), Size::new(WIDTH as u32, height as u32));
            let band = band.intersection(&SCREEN);
            let mut pixels = rows(&frame, band).to_vec();
            let used =
                |x: &usize| pixels[*x..].iter().step_by(WIDTH).any(|&p| p != frame.background);
            let first = (0..WIDTH).find(used).unwrap_or(0) as u32;
            let drawn = first..(0..WIDTH).rfind(used).map_or(0, |last| last as u32 + 1);
            let area = tracker.trim(band, &mut pixels, frame.background, drawn);
            show(&mut panel, area, &pixels);
            sent += area.points().count();
        }
        assert_eq!(panel, frame.pixels);
    }
    assert!(sent < 500 * WIDTH * HEIGHT / 2, "{sent} pixels were sent");
}

#[test]
fn two_cores_and_an_unreliable_wire_deliver_every_frame_whole_and_in_order() {
    let (frames, tracker) = (frames(60), Tracker::<HEIGHT>::new());
    let (mut queue, mut second_core) = (BandQueue::<3, { WIDTH * 4 }>::new(), SecondCore::new());
    let ((mut producer, mut sender), (mut foreman, mut worker)) =
        (queue.split(), second_core.split());
    let (stop, mut shown) = (AtomicBool::new(false), Vec::new());
    let paint = |lane: &mut Lane, frame: &Frame| {
        let wait = || {
            thread::yield_now();
            Ok::<_, ()>(())
        };
        while let Ok(Some(mut draft)) = lane.claim(wait) {
            let band = draft.area();
            draft.pixels().copy_from_slice(rows(frame, band));
            draft.trim(&tracker, frame.background, 0..u32::MAX);
            thread::yield_now();
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            while !stop.load(Relaxed) {
                worker.poll();
                thread::yield_now();
            }
        });
        scope.spawn(|| {
            for frame in &frames {
                let [mut first, mut second] = producer.share(SCREEN, 100).unwrap();
                foreman.join(|| paint(&mut first, frame), || paint(&mut second, frame));
            }
            stop.store(true, Relaxed);
        });
        let (mut panel, mut random) = (vec![999; WIDTH * HEIGHT], Random(3));
        while shown.len() < frames.len() {
            thread::yield_now();
            let Some(band) = sender.take() else { continue };
            if random.below(8) == 0 {
                show(&mut panel, band.area(), &[999; 5]);
                continue;
            }
            show(&mut panel, band.area(), band.pixels());
            if band.band().bottom_right() == SCREEN.bottom_right() {
                shown.push(panel.clone());
            }
            band.sent();
        }
    });
    assert!(shown.iter().eq(frames.iter().map(|frame| &frame.pixels)));
}

#[test]
fn a_band_in_flight_is_neither_sent_twice_nor_drawn_over() {
    let mut queue = BandQueue::<1, WIDTH>::new();
    let (mut producer, mut sender) = queue.split();
    let [mut lane, _] = producer.share(SCREEN, 1).unwrap();
    let draft = lane.claim(|| Err(())).unwrap();
    assert!(sender.take().is_none(), "it is still being drawn");
    draft.unwrap().finish();

    let (mut in_flight, mut waits) = (sender.take(), 0);
    assert!(lane.claim(|| Err(())).is_err(), "the only buffer is in flight");
    let next = lane.claim(|| {
        waits += 1;
        if waits == 3 {
            in_flight.take().unwrap().sent();
        }
        sender.take().map_or(Ok(()), |_| Err("offered twice"))
    });
    assert_eq!((waits, next.unwrap().unwrap().area().top_left.y), (3, 1));
}

#[test]
fn a_region_wider_than_a_buffer_is_refused() {
    assert!(BandQueue::<2, { WIDTH - 1 }>::new().split().0.share(SCREEN, 1).is_none());
}

#[test]
fn a_band_dropped_unfinished_sends_nothing_and_holds_up_nothing() {
    let mut queue = BandQueue::<2, WIDTH>::new();
    let (mut producer, mut sender) = queue.split();
    let [mut lane, _] = producer.share(SCREEN, 1).unwrap();
    let mut draw = |outcome: Result<(), ()>| {
        let mut draft = lane.claim(|| Err(()))?.unwrap();
        draft.pixels().fill(7);
        outcome?;
        draft.finish();
        Ok(())
    };
    assert_eq!([draw(Err(())), draw(Ok(()))], [Err(()), Ok(())]);
    for expected in [&[][..], &[7; WIDTH]] {
        assert!(!producer.is_empty());
        let band = sender.take().unwrap();
        assert_eq!(band.pixels(), expected);
        band.sent();
    }
    assert!(producer.is_empty());
}

#[test]
#[should_panic = "the second core panicked"]
fn a_panic_on_the_second_core_reaches_the_first() {
    let (mut foreman, worker) = Box::leak(Box::new(SecondCore::new())).split();
    thread::spawn(move || worker.run());
    foreman.join(|| (), || panic!("there"));
}
