//! Lets long work pause between steps, so that a worker can report progress and hear a cancellation.
//!
//! Work that may take long is an `async fn` that awaits [`repeat`]. Nothing runs concurrently: a future
//! is only a convenient way to keep one's place. The clock decides when to pause, never what is computed.

use std::cell::Cell;
use std::future::poll_fn;
use std::ops::Range;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use crate::error::{Error, IS_LEAN, Result};

pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Milliseconds since any fixed moment.
pub type Clock = fn() -> f64;

thread_local! {
    static DEADLINE: Cell<Option<(Clock, f64)>> = const { Cell::new(None) };
    static PROGRESS: Cell<Option<f64>> = const { Cell::new(None) };
}

/// Keeps some work out of the page's first download. An `if` inside an `async fn` would not.
pub fn on_first_use<'a, T: 'a, Work>(work: impl FnOnce() -> Work) -> BoxFuture<'a, Result<T>>
where
    Work: Future<Output = Result<T>> + 'a,
{
    if IS_LEAN { Box::pin(std::future::ready(Err(Error::needs_full_build()))) } else { Box::pin(work()) }
}

/// Runs to the end without a pause.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// Runs until the work is done or the clock passes the deadline.
pub fn resume<T>(work: &mut BoxFuture<T>, clock: Clock, deadline: f64) -> Poll<T> {
    DEADLINE.set(Some((clock, deadline)));
    let result = work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    DEADLINE.set(None);
    result
}

/// How much of the loop that last paused is done, if it can tell.
pub fn progress() -> Option<f64> {
    PROGRESS.get()
}

/// For work that knows better than the loop inside it.
pub fn set_progress(share: f64) {
    PROGRESS.set(Some(share));
}

/// The time, or NaN when running without a clock.
pub fn now() -> f64 {
    DEADLINE.get().map_or(f64::NAN, |(clock, _)| clock())
}

/// The result, and the milliseconds spent on it. Pauses do not count.
pub async fn timed<T>(work: impl Future<Output = T>) -> (T, f64) {
    let (mut work, mut spent) = (pin!(work), 0.0);
    poll_fn(|context| {
        let start = now();
        let poll = work.as_mut().poll(context);
        spent += now() - start;
        poll.map(|result| (result, spent))
    })
    .await
}

pub enum Stride {
    Done,
    /// More to do, with the share that is done if it is known.
    More(Option<f64>),
}

/// Calls `advance(steps)` until it is done, in strides that grow until one takes about a millisecond.
pub async fn repeat(advance: &mut dyn FnMut(usize) -> Stride) {
    let mut steps = 1_usize;
    loop {
        let start = now();
        let stride = advance(steps);
        let end = now();
        if end - start > 2.0 {
            steps = steps.div_ceil(2);
        } else if end - start < 0.5 || end.is_nan() {
            steps = (steps * 2).min(1 << 16);
        }
        PROGRESS.set(if let Stride::More(share) = stride { share } else { None });
        breathe().await;
        if let Stride::Done = stride {
            return;
        }
    }
}

/// Covers `0..len` in ranges, pausing between them. With no deadline, one range does.
pub async fn in_ranges(len: usize, work: &mut dyn FnMut(Range<usize>)) {
    if DEADLINE.get().is_none() {
        return work(0..len);
    }
    let mut done = 0;
    repeat(&mut |steps| {
        let range = done..len.min(done + steps);
        done = range.end;
        work(range);
        if done == len { Stride::Done } else { Stride::More(Some(done as f64 / len as f64)) }
    })
    .await;
}

/// Pauses if the deadline has passed.
pub async fn breathe() {
    let mut paused = DEADLINE.get().is_none_or(|(clock, deadline)| clock() < deadline);
    poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}
