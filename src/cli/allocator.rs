//! The system's allocator, made to stop the command where it would abort or pass `--memory`.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use crate::exit::Exit;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicPtr, Ordering::Relaxed};
use std::time::Duration;

/// A request of this size is held against the ceiling at once. Smaller ones are left to [`is_over_ceiling`].
const LARGE: isize = 1 << 20;
/// Set aside, so that a stop can be reported once the system has no more to give. It is never touched.
const RESERVE: Layout = Layout::new::<[u8; 4 << 20]>();
/// How long a thread that was refused memory waits for the backstop to end the process.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// In a cache line of its own.
#[repr(align(128))]
struct Counter(AtomicIsize);

/// Their sum is the bytes in use. Each thread keeps to one, so that threads do not wait for each other.
static USED: [Counter; 61] = [const { Counter(AtomicIsize::new(0)) }; 61];
/// Nothing is counted while this is 0.
static CEILING: AtomicIsize = AtomicIsize::new(0);
static RESERVED: AtomicPtr<u8> = AtomicPtr::new(std::ptr::null_mut());
/// The Python package has this allocator too, and its other callers handle a refusal themselves.
static STOPS_AT_REFUSAL: AtomicBool = AtomicBool::new(false);
static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

#[global_allocator]
static ALLOCATOR: Watched = Watched;

struct Watched;

/// Has a request that the system refuses end the process as a stop.
pub fn stop_at_refusal() {
    STOPS_AT_REFUSAL.store(true, Relaxed);
}

/// Sets the reserve aside, and the most bytes that may be allocated from now on.
pub fn start(ceiling: Option<u64>) {
    // SAFETY: the layout is not empty.
    RESERVED.store(unsafe { System.alloc(RESERVE) }, Relaxed);
    CEILING.store(ceiling.and_then(|bytes| bytes.try_into().ok()).unwrap_or(0), Relaxed);
}

/// Whether the system has refused a request.
pub fn was_refused() -> bool {
    WAS_REFUSED.load(Relaxed)
}

/// Whether what is in use and what has been asked for pass the ceiling.
pub fn is_over_ceiling() -> bool {
    let ceiling = CEILING.load(Relaxed);
    ceiling > 0 && USED.iter().fold(0isize, |sum, used| sum.wrapping_add(used.0.load(Relaxed))) > ceiling
}

#[inline]
fn count(bytes: isize) {
    if CEILING.load(Relaxed) == 0 {
        return;
    }
    thread_local!(static PLACE: u8 = const { 0 });
    let thread = PLACE.with(|place| std::ptr::from_ref(place).addr());
    USED[(thread >> 12) % USED.len()].0.fetch_add(bytes, Relaxed);
    // The backstop sees the same sum, and ends the process unless other threads free enough first.
    while bytes >= LARGE && is_over_ceiling() {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[inline]
fn granted(more_bytes: isize, request: impl Fn() -> *mut u8) -> *mut u8 {
    count(more_bytes);
    let block = request();
    if block.is_null() && STOPS_AT_REFUSAL.load(Relaxed) { after_refusal(&request) } else { block }
}

/// A small request is met from the reserve, since its thread may hold a lock that the backstop needs.
#[cold]
fn after_refusal(request: &dyn Fn() -> *mut u8) -> *mut u8 {
    let reserve = RESERVED.swap(std::ptr::null_mut(), Relaxed);
    if !reserve.is_null() {
        // SAFETY: `start` allocated it with this layout, and the swap gave it to this thread alone.
        unsafe { System.dealloc(reserve, RESERVE) };
    }
    WAS_REFUSED.store(true, Relaxed);
    let block = request();
    if block.is_null() {
        std::thread::sleep(LONGEST_WAIT);
        std::process::exit(Exit::Stopped as i32);
    }
    block
}

// SAFETY: every request goes to the system's allocator unchanged, and nothing here unwinds or allocates.
unsafe impl GlobalAlloc for Watched {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that the system's allocator needs.
        granted(layout.size() as isize, || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        granted(layout.size() as isize, || unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`. A refusal leaves the block as it was, so the request can be repeated.
        granted(size as isize - layout.size() as isize, || unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}
