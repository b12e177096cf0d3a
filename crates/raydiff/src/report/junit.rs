//! The report as JUnit XML: a suite for each target, and a failed test for each finding.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Report, Verdict};
use crate::text::{counted, printable, printable_lines};

fn test(
    name: &str,
    class: &str,
    mut status: TestCaseStatus,
    message: &str,
    description: &str,
) -> TestCase {
    status.set_message(printable(message)).set_description(description);
    let mut test = TestCase::new(printable(name), status);
    test.set_classname(class);
    test
}

impl Report {
    /// The XML document. A run with no verdict never reads as passed.
    pub fn junit(&self) -> String {
        let mut document = quick_junit::Report::new("raydiff");
        document.set_time(std::time::Duration::try_from_secs_f64(self.seconds).unwrap_or_default());
        for (target, progress) in &self.targets {
            let (class, mut suite) = (printable(target), TestSuite::new(printable(target)));
            let failed = self
                .findings
                .iter()
                .map(|finding| (finding, TestCaseStatus::non_success(NonSuccessKind::Failure)));
            let ignored = self.ignored.iter().map(|finding| (finding, TestCaseStatus::skipped()));
            for (finding, status) in
                failed.chain(ignored).filter(|(finding, _)| finding.target == *target)
            {
                suite.add_test_case(test(
                    &finding.specimen.diagnosis,
                    &class,
                    status,
                    &finding.specimen.why,
                    &finding.text(false),
                ));
            }
            if progress.compared > 0
                && self.findings.iter().all(|finding| finding.target != *target)
            {
                let mut passed =
                    test("agrees with the reference", &class, TestCaseStatus::success(), "", "");
                passed.set_system_out(format!("{} compared", counted(progress.compared, "case")));
                suite.add_test_case(passed);
            }
            document.add_test_suite(suite);
        }
        if !self.errors.is_empty()
            || matches!(self.verdict(), Verdict::Error | Verdict::Interrupted)
        {
            let errors = printable_lines(&crate::text::join(&self.errors, "\n"));
            let mut suite = TestSuite::new("raydiff");
            suite.add_test_case(test(
                "runs to its end",
                "raydiff",
                TestCaseStatus::non_success(NonSuccessKind::Error),
                &self.headline(),
                &errors,
            ));
            document.add_test_suite(suite);
        }
        document.to_string().unwrap_or_default()
    }
}
