//! A layer that is too large for the memory, in a temporary file.
//!
//! It is written in runs, each sorted into buckets by hash, and read back bucket by bucket. Equal states of different
//! runs then meet again.

use super::layer::{Layer, Merger, hash};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

const BUCKETS: usize = 32;
const MOST_RUNS: usize = 1 << 12;
const MOST_BYTES: u64 = 4 << 30;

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
}

impl Spill {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, bytes: 0, segments: Vec::new() })
    }

    pub fn write(&mut self, run: &Layer) -> io::Result<()> {
        if self.bytes > MOST_BYTES || self.segments.len() >= MOST_RUNS * BUCKETS {
            return Err(io::ErrorKind::StorageFull.into());
        }
        // The merger's table uses the bits at both ends of the hash.
        let bucket_of = |index: &u32| (hash(run.get(*index as usize).0) >> 40) as usize % BUCKETS;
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

    /// The next states, of `words` words each, merged within about `room` bytes.
    pub fn read(&mut self, words: usize, room: usize) -> io::Result<Option<Layer>> {
        let (mut merger, mut record) = (Merger::default(), Vec::new());
        merger.start(&Layer::first(words), Layer::default());
        while let Some(segment) = self.segments.pop_if(|_| merger.len() == 0 || merger.bytes() < room) {
            self.file.seek(SeekFrom::Start(segment.offset))?;
            let mut input =
                BufReader::new((&self.file).take((8 * segment.records * segment.record_words) as u64));
            record.resize(segment.record_words, 0);
            for _ in 0..segment.records {
                for word in &mut record {
                    let mut bytes = [0; 8];
                    input.read_exact(&mut bytes)?;
                    *word = u64::from_ne_bytes(bytes);
                }
                merger.add(&record[..words], &record[words..]);
            }
        }
        Ok((merger.len() > 0).then(|| merger.finish()))
    }
}
