//! Cycles by instruction.

/// How often something ran, and what it cost in all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    /// The number of times.
    pub runs: u64,
    /// The cycles of all those times.
    pub cycles: u64,
}

/// What each instruction in flash and RAM cost, and each of the caller's stages.
#[derive(Default)]
pub struct Profile {
    /// For each sixteenth of the address space, an entry for each halfword that is in use.
    regions: [Vec<Entry>; 16],
    stage: usize,
    stage_cycles: [u64; STAGES],
}

#[derive(Clone, Copy, Default)]
struct Entry {
    count: Count,
    stage: Option<usize>,
}

const STAGES: usize = 16;

impl Profile {
    /// An empty profile in which the instructions at these addresses belong to these stages,
    /// numbered below 16. Any other instruction belongs to the stage that ran before it.
    pub fn with_stages(stages: impl Iterator<Item = (u32, usize)>) -> Self {
        let mut profile = Self::default();
        stages.for_each(|(address, stage)| profile.entry(address).stage = Some(stage));
        profile
    }

    fn entry(&mut self, address: u32) -> &mut Entry {
        let (region, index) = place(address);
        let entries = &mut self.regions[region];
        if entries.len() <= index {
            entries.resize(index + 1, Entry::default());
        }
        &mut entries[index]
    }

    pub(crate) fn record(&mut self, address: u32, cycles: u32) {
        let Entry { count, stage } = self.entry(address);
        count.runs += 1;
        count.cycles += u64::from(cycles);
        self.stage = stage.unwrap_or(self.stage);
        self.stage_cycles[self.stage] += u64::from(cycles);
    }

    /// The cycles spent in a stage.
    pub fn stage_cycles(&self, stage: usize) -> u64 {
        self.stage_cycles[stage]
    }

    /// The cycles of all stages.
    pub fn total(&self) -> u64 {
        self.stage_cycles.iter().sum()
    }

    /// The cost of the instruction at `address`.
    pub fn at(&self, address: u32) -> Count {
        let (region, index) = place(address);
        self.regions[region].get(index).map_or(Count::default(), |entry| entry.count)
    }

    /// The instructions that ran, with their addresses.
    pub fn instructions(&self) -> impl Iterator<Item = (u32, Count)> {
        ((0..16).zip(&self.regions))
            .flat_map(|(region, entries)| {
                (region << 28..).step_by(2).zip(entries.iter().map(|e| e.count))
            })
            .filter(|(_, count)| count.runs > 0)
    }
}

fn place(address: u32) -> (usize, usize) {
    (address as usize >> 28, (address & 0x00ff_ffff) as usize / 2)
}
