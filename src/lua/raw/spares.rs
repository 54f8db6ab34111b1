//! Small blocks that Lua has freed, kept for its next request of the same size. Its collector frees thousands
//! at once, which the system's allocator is slow to take back and hand out again.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

/// Tables, their parts and closures all come in multiples of this.
const STEP: usize = 8;
const LARGEST: usize = 768;
const MOST_BYTES: usize = 8 << 20;

/// A list for each size, linked through the blocks themselves.
pub struct Spares {
    lists: [Cell<*mut c_void>; LARGEST / STEP + 1],
    bytes: Cell<usize>,
}

impl Default for Spares {
    fn default() -> Self {
        Self { lists: std::array::from_fn(|_| Cell::new(ptr::null_mut())), bytes: Cell::new(0) }
    }
}

impl Spares {
    #[inline]
    fn list(&self, size: usize) -> Option<&Cell<*mut c_void>> {
        self.lists.get(size / STEP).filter(|_| size > 0 && size.is_multiple_of(STEP))
    }

    #[inline]
    pub fn take(&self, size: usize) -> Option<*mut c_void> {
        let list = self.list(size).filter(|list| !list.get().is_null())?;
        self.bytes.set(self.bytes.get() - size);
        // SAFETY: `keep` wrote the link at the start of the block.
        Some(list.replace(unsafe { *list.get().cast() }))
    }

    /// False if the block is not wanted.
    ///
    /// # Safety
    /// `block` must be aligned, `size` bytes long, and used by nothing else until `take` returns it.
    #[inline]
    pub unsafe fn keep(&self, block: *mut c_void, size: usize) -> bool {
        let Some(list) = self.list(size).filter(|_| self.bytes.get() < MOST_BYTES) else { return false };
        self.bytes.set(self.bytes.get() + size);
        unsafe { *block.cast() = list.replace(block) };
        true
    }

    /// Gives up every block, each with its size.
    pub fn drain(&self) -> impl Iterator<Item = (*mut c_void, usize)> {
        (STEP..=LARGEST)
            .step_by(STEP)
            .flat_map(move |size| std::iter::from_fn(move || Some((self.take(size)?, size))))
    }
}
