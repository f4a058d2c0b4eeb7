//! A layer that is too large for the memory, in a temporary file.
//!
//! It is written in runs, each sorted into buckets by hash, and read back bucket by bucket. Equal states of different
//! runs then meet again. A bucket that is itself too large is read several times, for one slice of its hashes each.

use super::layer::Layer;
use super::merger::{Merger, hash};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

const BUCKETS: usize = 32;
/// Enough to bring the bucket of a file with the most runs down to the size of one.
const MOST_SLICES: usize = MOST_RUNS / BUCKETS;
const MOST_RUNS: usize = 1 << 13;
pub const MOST_BYTES: u64 = 4 << 30;

/// Some records of one size, side by side in the file.
struct Segment {
    bucket: usize,
    offset: u64,
    records: usize,
    record_words: usize,
}

pub struct Spill {
    file: File,
    bytes: u64,
    /// In the order of writing, and once sealed in the reverse order of reading.
    segments: Vec<Segment>,
    /// The slices of the last bucket that have been read.
    slices_read: usize,
}

impl Spill {
    pub fn new() -> io::Result<Self> {
        #[cfg(all(feature = "files", not(target_family = "wasm")))]
        let file = tempfile::tempfile();
        #[cfg(any(not(feature = "files"), target_family = "wasm"))]
        let file = Err(io::Error::from(io::ErrorKind::Unsupported));
        Ok(Self { file: file?, bytes: 0, segments: Vec::new(), slices_read: 0 })
    }

    pub fn write(&mut self, run: &Layer) -> io::Result<()> {
        if self.bytes > MOST_BYTES || self.segments.len() >= MOST_RUNS * BUCKETS {
            return Err(io::ErrorKind::StorageFull.into());
        }
        let bucket_of = |index: &u32| middle_of_hash(run.get(*index as usize).0) % BUCKETS;
        let mut order: Vec<u32> = (0..run.len() as u32).collect();
        order.sort_unstable_by_key(bucket_of);
        let mut out = BufWriter::new(&self.file);
        for indices in order.chunk_by(|a, b| bucket_of(a) == bucket_of(b)) {
            let records = indices.iter().map(|&index| run.get(index as usize));
            records
                .flat_map(|(state, count)| state.iter().chain(count))
                .try_for_each(|word| out.write_all(&word.to_ne_bytes()))?;
            let (bucket, record_words) = (bucket_of(&indices[0]), run.record_words());
            self.segments.push(Segment { bucket, offset: self.bytes, records: indices.len(), record_words });
            self.bytes += (8 * indices.len() * record_words) as u64;
        }
        out.flush()
    }

    /// Ends the writing.
    pub fn seal(&mut self) {
        self.segments.sort_by_key(|segment| segment.bucket);
    }

    /// The states that are still to be read, some of which are equal.
    pub fn states(&self) -> usize {
        self.segments.iter().map(|segment| segment.records).sum()
    }

    /// The next states, of `words` words each, merged within about `room` bytes, and how many the merging saved.
    pub fn read(&mut self, words: usize, room: usize) -> io::Result<Option<(Layer, usize)>> {
        let (mut merger, mut added) = (Merger::default(), 0);
        merger.start(&Layer::first(words), Layer::default());
        while let Some(bucket) = self.segments.chunk_by(|a, b| a.bucket == b.bucket).next_back() {
            let size = |segment: &Segment| Merger::bytes_for(segment.records, segment.record_words);
            let bytes: usize = bucket.iter().map(size).sum();
            let slices = bytes.div_ceil(room.max(1)).min(MOST_SLICES);
            if added > 0 && merger.bytes() + bytes / slices > room {
                break;
            }
            for segment in bucket {
                self.visit(segment, |record| {
                    let (state, count) = record.split_at(words);
                    if slices == 1 || middle_of_hash(state) / BUCKETS % slices == self.slices_read {
                        merger.add(state, count);
                        added += 1;
                    }
                })?;
            }
            self.slices_read = (self.slices_read + 1) % slices;
            if self.slices_read == 0 {
                self.segments.truncate(self.segments.len() - bucket.len());
            }
        }
        let merged = added - merger.len();
        Ok((added > 0).then(|| (merger.finish(), merged)))
    }

    fn visit(&self, segment: &Segment, mut visit: impl FnMut(&[u64])) -> io::Result<()> {
        (&self.file).seek(SeekFrom::Start(segment.offset))?;
        let mut input =
            BufReader::new((&self.file).take((8 * segment.records * segment.record_words) as u64));
        let mut record = vec![0; segment.record_words];
        for _ in 0..segment.records {
            for word in &mut record {
                let mut bytes = [0; 8];
                input.read_exact(&mut bytes)?;
                *word = u64::from_ne_bytes(bytes);
            }
            visit(&record);
        }
        Ok(())
    }
}

/// A large merger's table uses the bits at both ends of the hash.
fn middle_of_hash(state: &[u64]) -> usize {
    (hash(state) >> 40) as u16 as usize
}
