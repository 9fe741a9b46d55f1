//! Lending work, with what it borrows, to another core.

use core::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use core::{hint::spin_loop, ptr};

type Job<'a> = &'a mut (dyn FnMut() + Send + 'a);

/// How cores sleep while they wait, and wake each other: `wfe` and `sev` on a Cortex-M.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    /// Sleeps until `wake` is called on any core. It returns at once if that has happened since it
    /// last returned on this core, and may return for no reason.
    pub sleep: fn(),
    /// Ends every core's `sleep`.
    pub wake: fn(),
}

impl Signal {
    /// Never sleeps.
    pub const SPIN: Self = Self { sleep: spin_loop, wake: || {} };
}

/// The meeting place of two cores: one gives out work, and the other does it.
///
/// ```
/// # use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
/// let mut second_core = fixel::output::SecondCore::new();
/// let (mut foreman, mut worker) = second_core.split();
/// let (mut left, mut right, stop) = (0, 0, AtomicBool::new(false));
/// std::thread::scope(|scope| {
///     // On a chip this is the second core's main loop.
///     scope.spawn(|| while !stop.load(Relaxed) { worker.poll() });
///     foreman.join(|| left = 1, || right = 2);
///     stop.store(true, Relaxed);
/// });
/// assert_eq!((left, right), (1, 2));
/// ```
#[derive(Debug, Default)]
pub struct SecondCore {
    /// Points to a [`Job`] from when the foreman offers it until the worker has finished it.
    job: AtomicPtr<()>,
    /// Whether the last job ran to its end, and did not unwind.
    succeeded: AtomicBool,
}

/// The end of a [`SecondCore`] that gives out work.
#[derive(Debug)]
pub struct Foreman<'a>(&'a SecondCore, Signal);

/// The end of a [`SecondCore`] that the other core keeps.
#[derive(Debug)]
pub struct Worker<'a>(&'a SecondCore, Signal);

impl SecondCore {
    /// A meeting place with no work in it.
    pub const fn new() -> Self {
        Self { job: AtomicPtr::new(ptr::null_mut()), succeeded: AtomicBool::new(false) }
    }

    /// Its two ends, which spin while they wait.
    pub fn split(&mut self) -> (Foreman<'_>, Worker<'_>) {
        self.split_with(Signal::SPIN)
    }

    /// Its two ends, which sleep while they wait.
    pub fn split_with(&mut self, signal: Signal) -> (Foreman<'_>, Worker<'_>) {
        (Foreman(self, signal), Worker(self, signal))
    }
}

impl Foreman<'_> {
    /// Runs `here` on this core and `there` on the other, and returns when both have finished.
    ///
    /// It waits for ever unless the other core calls [`Worker::run`] or [`Worker::poll`], and so
    /// also if a panic halts that core. Where panics unwind, one in `there` is raised again here.
    pub fn join<T>(&mut self, here: impl FnOnce() -> T, mut there: impl FnMut() + Send) -> T {
        let Self(shared, Signal { sleep, wake }) = *self;
        let mut job: Job = &mut there;
        shared.succeeded.store(false, Ordering::Relaxed);
        shared.job.store(ptr::from_mut(&mut job).cast(), Ordering::Release);
        let wait = OnDrop(|| {
            while !shared.job.load(Ordering::Acquire).is_null() {
                sleep();
            }
        });
        wake();
        let result = here();
        drop(wait);
        #[cfg(panic = "unwind")]
        assert!(shared.succeeded.load(Ordering::Relaxed), "the second core panicked");
        result
    }
}

impl Worker<'_> {
    /// Does all the work that is ever offered, and sleeps in between.
    pub fn run(mut self) -> ! {
        loop {
            self.poll();
            (self.1.sleep)();
        }
    }

    /// Does the work on offer, if there is any.
    pub fn poll(&mut self) {
        let Self(shared, Signal { wake, .. }) = *self;
        let job = shared.job.load(Ordering::Acquire).cast::<Job>();
        // SAFETY: `join` neither touches the job nor returns, even by unwinding, until the
        // pointer is null again, and only this worker, the only one, makes it so.
        if let Some(job) = unsafe { job.as_mut() } {
            let _finish = OnDrop(|| {
                shared.job.store(ptr::null_mut(), Ordering::Release);
                wake();
            });
            job();
            shared.succeeded.store(true, Ordering::Relaxed);
        }
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
