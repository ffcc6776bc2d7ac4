//! Claims, tokens and locks. Each call starts a job, which `_claims.py` waits for or awaits.

use std::convert::identity;

use flakeline::{Claim, Claims, Lock};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::Outcome;
use crate::job::Job;
use crate::{convert, options};

#[pyclass(module = "flakeline._native", frozen)]
pub struct RawClaims(Claims);

#[pymethods]
impl RawClaims {
    #[staticmethod]
    fn open(name: &Bound<'_, PyString>, options: &Bound<'_, PyDict>) -> Outcome<Job> {
        Ok(Job::new(Claims::start_open(convert::text(name)?, options::read(Some(options))?)?, Self))
    }

    fn begin(
        &self,
        key: &Bound<'_, PyAny>,
        fingerprint: &Bound<'_, PyAny>,
        options: &Bound<'_, PyDict>,
    ) -> Outcome<Job> {
        let key = convert::bytes(key, "a key as bytes or str")?;
        let fingerprint = convert::bytes(fingerprint, "a fingerprint as bytes or str")?;
        let job = self.0.start_begin(&key, &fingerprint, options::read(Some(options))?)?;
        Ok(Job::new(job, RawClaim))
    }

    fn issue_token(&self, ttl_ms: Option<&Bound<'_, PyAny>>) -> Outcome<Job> {
        Ok(Job::new(self.0.start_issue_token(ttl_ms.map(convert::amount).transpose()?)?, identity))
    }

    fn spend_token(&self, token: &Bound<'_, PyAny>) -> Outcome<Job> {
        let token = convert::bytes(token, "a token as str or bytes")?;
        Ok(Job::new(self.0.start_spend_token(&token)?, identity))
    }

    fn lock(&self, name: &Bound<'_, PyAny>, options: &Bound<'_, PyDict>) -> Outcome<Job> {
        let name = convert::bytes(name, "a lock's name as str or bytes")?;
        Ok(Job::new(self.0.start_lock(&name, options::read(Some(options))?)?, RawLock))
    }

    fn close(&self) -> Outcome<Job> {
        Ok(Job::void(self.0.start_close()?))
    }
}

#[pyclass(module = "flakeline._native", frozen)]
pub struct RawClaim(Claim);

#[pymethods]
impl RawClaim {
    #[getter]
    fn verdict(&self) -> &'static str {
        self.0.verdict().as_str()
    }

    #[getter]
    fn fence(&self) -> Option<u64> {
        self.0.fence()
    }

    #[getter]
    fn result(&self) -> Option<&[u8]> {
        self.0.result()
    }

    #[getter]
    fn retry_after_ms(&self) -> Option<u64> {
        self.0.retry_after_ms()
    }

    fn finish(&self, result: &Bound<'_, PyAny>) -> Outcome<Job> {
        Ok(Job::void(self.0.start_finish(&convert::bytes(result, "a result as bytes or str")?)?))
    }

    fn extend(&self) -> Outcome<Job> {
        Ok(Job::void(self.0.start_extend()?))
    }

    fn abandon(&self) -> Outcome<Job> {
        Ok(Job::void(self.0.start_abandon()?))
    }
}

#[pyclass(module = "flakeline._native", frozen)]
pub struct RawLock(Lock);

#[pymethods]
impl RawLock {
    #[getter]
    fn fence(&self) -> u64 {
        self.0.fence()
    }

    #[getter]
    fn held(&self) -> bool {
        self.0.held()
    }

    fn unlock(&self) -> Job {
        Job::void(self.0.start_unlock())
    }
}

/// Unlocks in the background. The lock's own `drop` would wait for the store, holding the GIL.
impl Drop for RawLock {
    fn drop(&mut self) {
        drop(self.0.start_unlock());
    }
}
