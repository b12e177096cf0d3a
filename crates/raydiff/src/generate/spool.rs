//! A list that lives in temporary files, so that a long input costs no memory.

use std::{
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    marker::PhantomData,
    sync::{Mutex, PoisonError},
};

use serde::{Serialize, de::DeserializeOwned};
use tempfile::SpooledTempFile;

use crate::Error;

/// Up to this many bytes stay in memory.
const IN_MEMORY: usize = 1 << 20;

struct Files {
    records: BufWriter<SpooledTempFile>,
    /// Where each record ends, in eight bytes.
    ends: BufWriter<SpooledTempFile>,
}

/// Filled first, then read in any order.
pub struct Spool<T> {
    files: Mutex<Files>,
    len: u64,
    bytes: u64,
    items: PhantomData<fn() -> T>,
}

fn failed(cause: io::Error) -> Error {
    Error::CouldNotTest(format!("cannot keep the input in a temporary file: {cause}"))
}

impl<T> Default for Spool<T> {
    fn default() -> Self {
        let file = || BufWriter::new(SpooledTempFile::new(IN_MEMORY));
        Self {
            files: Mutex::new(Files { records: file(), ends: file() }),
            len: 0,
            bytes: 0,
            items: PhantomData,
        }
    }
}

impl<T: Serialize + DeserializeOwned> Spool<T> {
    /// How many items it holds.
    pub fn count(&self) -> u64 {
        self.len
    }

    /// Adds an item.
    pub fn push(&mut self, item: &T) -> Result<(), Error> {
        let record = serde_json::to_vec(item).map_err(|cause| failed(cause.into()))?;
        (self.len, self.bytes) = (self.len + 1, self.bytes + record.len() as u64);
        let files = self.files.get_mut().unwrap_or_else(PoisonError::into_inner);
        files
            .records
            .write_all(&record)
            .and_then(|()| files.ends.write_all(&self.bytes.to_le_bytes()))
            .map_err(failed)
    }

    /// The item with this number.
    pub fn get(&self, index: u64) -> Result<T, Error> {
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let mut read = || {
            let mut end = |index: u64| {
                let mut bytes = [0; 8];
                read_at(&mut files.ends, 8 * index, &mut bytes).map(|()| u64::from_le_bytes(bytes))
            };
            let (start, end) = (index.checked_sub(1).map_or(Ok(0), &mut end)?, end(index)?);
            let mut record = vec![0; (end - start) as usize];
            read_at(&mut files.records, start, &mut record)?;
            Ok(serde_json::from_slice(&record)?)
        };
        read().map_err(failed)
    }
}

fn read_at(file: &mut BufWriter<SpooledTempFile>, at: u64, bytes: &mut [u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(at))?;
    file.get_mut().read_exact(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_come_back_after_spilling_to_disk() {
        let mut spool = Spool::default();
        (0..30_000).for_each(|n| spool.push(&format!("{n:>100}")).unwrap());
        for n in [29_999, 0, 12_345] {
            assert_eq!(spool.get(n).unwrap(), format!("{n:>100}"));
        }
        assert!(spool.get(30_000).is_err());
    }
}
