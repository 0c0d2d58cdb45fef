use std::collections::VecDeque;

type Job = Box<dyn FnOnce() + Send>;

/// Runs jobs on threads of its own or, where it can have none, when it is asked to.
#[derive(Default)]
pub(super) struct Workers {
    #[cfg(not(target_family = "wasm"))]
    threads: once_cell::unsync::OnceCell<rayon_core::ThreadPool>,
    pub(super) single_threaded: bool,
    queue: VecDeque<Job>,
}

impl Workers {
    pub(super) fn spawn(&mut self, job: impl FnOnce() + Send + 'static) {
        #[cfg(not(target_family = "wasm"))]
        if !self.single_threaded {
            match self.threads.get_or_try_init(start_threads) {
                Ok(threads) => return threads.spawn_fifo(job),
                Err(error) => log::warn!("assets will load on the main thread: {error}"),
            }
            self.single_threaded = true;
        }
        self.queue.push_back(Box::new(job));
    }

    /// Runs one job that no thread will, if there is one.
    pub(super) fn run_one(&mut self) -> bool {
        self.queue.pop_front().map(|job| job()).is_some()
    }
}

#[cfg(not(target_family = "wasm"))]
fn start_threads() -> Result<rayon_core::ThreadPool, rayon_core::ThreadPoolBuildError> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    rayon_core::ThreadPoolBuilder::new()
        .num_threads((cores - 1).clamp(2, 8))
        // As much as a main thread has, so that a recursive parser behaves the same on both.
        .stack_size(8 << 20)
        .thread_name(|index| format!("greenroom-assets-{index}"))
        .build()
}
