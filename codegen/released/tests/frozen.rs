//! The programs, on the files that the release generated.

mod programs;

use xsdc_released::frozen as generated;
