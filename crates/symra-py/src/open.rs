//! A value that Python can close while other threads use it. It goes once their calls have returned.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::error::refusal;

pub struct Open<T: Send + Sync> {
    value: Mutex<Option<Arc<T>>>,
    name: &'static str,
}

impl<T: Send + Sync> Open<T> {
    pub fn new(name: &'static str, value: impl Into<Arc<T>>) -> Self {
        Self { value: Mutex::new(Some(value.into())), name }
    }

    #[inline]
    pub fn get(&self) -> PyResult<Arc<T>> {
        let value = lock(&self.value).clone();
        value.ok_or_else(|| refusal!("the {} is closed", self.name))
    }

    pub fn take(&self) -> Option<Arc<T>> {
        lock(&self.value).take()
    }

    /// Without the GIL, since letting go may wait for transfers.
    pub fn close(&self, py: Python) {
        if let Some(value) = self.take() {
            py.detach(|| drop(value));
        }
    }
}

impl<T: Send + Sync> Drop for Open<T> {
    fn drop(&mut self) {
        Python::try_attach(|py| self.close(py));
    }
}

/// No Python code runs under these locks, so poison means nothing, and they cannot deadlock with the GIL.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
