//! Remembers the latest result of each stage of work, so that changing a later stage does not repeat it.

use std::any::Any;
use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use crate::error::Result;
use crate::pace::BoxFuture;

type Anything = Result<Rc<dyn Any>>;

enum Work {
    /// Kept even if whoever asked has gone, so that the next to ask carries on from there.
    Running(BoxFuture<'static, Anything>),
    Done(Anything),
}

struct Entry {
    stage: &'static str,
    key: String,
    work: RefCell<Work>,
}

#[derive(Default)]
pub struct Memo {
    entries: RefCell<Vec<Rc<Entry>>>,
}

impl Memo {
    /// The result of `work`, unless this stage was last asked with the same key. The key must cover all it depends on.
    pub async fn get<T: 'static>(
        &self,
        stage: &'static str,
        key: String,
        work: impl Future<Output = Result<T>> + 'static,
    ) -> Result<Rc<T>> {
        self.get_among(1, stage, key, work).await
    }

    /// The same for a stage that remembers its latest few results.
    pub async fn get_among<T: 'static>(
        &self,
        room: usize,
        stage: &'static str,
        key: String,
        work: impl Future<Output = Result<T>> + 'static,
    ) -> Result<Rc<T>> {
        let entry = self.entry(room, stage, key, Box::pin(async { Ok(Rc::new(work.await?) as Rc<dyn Any>) }));
        let result = poll_fn(|context| entry.poll(context)).await?;
        Ok(result.downcast().unwrap_or_else(|_| unreachable!("a stage has one type")))
    }

    pub fn has(&self, stage: &str, key: &str) -> bool {
        self.entries.borrow().iter().any(|entry| entry.stage == stage && entry.key == key)
    }

    fn entry(
        &self,
        room: usize,
        stage: &'static str,
        key: String,
        work: BoxFuture<'static, Anything>,
    ) -> Rc<Entry> {
        let mut entries = self.entries.borrow_mut();
        if let Some(entry) = entries.iter().find(|entry| entry.stage == stage && entry.key == key) {
            return entry.clone();
        }
        let entry = Rc::new(Entry { stage, key, work: RefCell::new(Work::Running(work)) });
        let mut newer = 0;
        entries.retain(|entry| {
            newer += usize::from(entry.stage == stage);
            entry.stage != stage || newer < room
        });
        entries.insert(0, entry.clone());
        entry
    }
}

impl Entry {
    fn poll(&self, context: &mut std::task::Context) -> Poll<Anything> {
        let mut work = self.work.borrow_mut();
        let result = match &mut *work {
            Work::Running(task) => std::task::ready!(task.as_mut().poll(context)),
            Work::Done(result) => result.clone(),
        };
        *work = Work::Done(result.clone());
        Poll::Ready(result)
    }
}
