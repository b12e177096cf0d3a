//! A Rust function as a target.

use raydiff_question::{
    failure::{NoAnswer, Reply},
    panics::catch_panic,
    traits::Judge,
};

use crate::{
    connection::Target,
    registry::{AnyBatch, Registered},
};

type Function<'a, Q> = Box<dyn FnMut(&Q) -> Reply<<Q as Judge>::Answer> + 'a>;

/// A target that answers one question by calling a function. A panic in it is a crash.
pub struct FunctionTarget<'a, Q: Registered> {
    function: Function<'a, Q>,
    /// Whether the function answers only what an adapter is asked in one request.
    takes_requests: bool,
}

impl<'a, Q: Registered> FunctionTarget<'a, Q> {
    /// The function answers any case, as an engine does.
    pub fn new(function: impl FnMut(&Q) -> Reply<Q::Answer> + 'a) -> Self {
        Self { function: Box::new(function), takes_requests: false }
    }

    /// The function answers what an adapter would: at the `legal` level, cases of depth 1.
    pub fn by_requests(function: impl FnMut(&Q) -> Reply<Q::Answer> + 'a) -> Self {
        Self { function: Box::new(function), takes_requests: true }
    }

    fn call_for_each(&mut self, cases: &[Q], answers: &mut Vec<Q::Answer>) -> Result<(), NoAnswer> {
        catch_panic(|| {
            for case in cases {
                answers.push((self.function)(case)?);
            }
            Ok(())
        })?
    }
}

impl<Q: Registered> Target for FunctionTarget<'_, Q> {
    fn answer(&mut self, batch: AnyBatch<'_>) -> Result<(), NoAnswer> {
        let batch = batch.of::<Q>()?;
        if !self.takes_requests {
            return self.call_for_each(batch.cases, batch.answers);
        }
        Q::answer_by_requests(batch.cases, batch.answers, &mut |cases, answers| {
            self.call_for_each(cases, answers)
        })
    }
}
