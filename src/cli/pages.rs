//! Keeps a long batch off huge pages.
//!
//! On Linux the allocator asks for pages of 2 MB, which speed up the tables of a long count. A batch's text and rows are
//! used only once or twice, and a virtual machine may take four times as long to supply such pages as small ones.

/// Memory that `work` touches for the first time comes in small pages.
pub fn with_small_pages<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    use nix::sys::prctl::{get_thp_disable, set_thp_disable};
    #[cfg(target_os = "linux")]
    let before = get_thp_disable().and_then(|before| set_thp_disable(true).map(|()| before));
    let result = work();
    #[cfg(target_os = "linux")]
    let _ = before.and_then(set_thp_disable);
    result
}
