//! A deterministic automaton over character classes.

/// A state is the place of its row in the table, so a step is one addition and one load.
#[derive(Debug, Clone)]
pub struct Dfa {
    /// A row holds the next state for each class, then whether the state accepts.
    table: Vec<u16>,
    classes: u16,
}

impl Dfa {
    /// The state that nothing leaves.
    pub const DEAD: u16 = 0;
    /// The most cells that the table can have.
    pub const MAX_CELLS: usize = 1 << 16;

    /// Takes, for each state from 1 (the start), the number of the next state for each class and
    /// then 1 if it accepts. State 0 is dead. `None` if the table would be too large.
    pub fn new(classes: usize, rows: &[u16]) -> Option<Self> {
        let classes = u16::try_from(classes).ok()?;
        let width = classes.checked_add(1)?;
        let mut table = vec![Self::DEAD; width.into()];
        for row in rows.chunks(width.into()) {
            let (accepts, targets) = row.split_last()?;
            for target in targets {
                table.push(target.checked_mul(width)?);
            }
            table.push(*accepts);
        }
        Some(Self { table, classes })
    }

    /// What [`Dfa::new`] was given.
    pub fn rows(&self) -> (usize, Vec<u16>) {
        let (width, mut rows) = (self.start(), Vec::new());
        for row in self.table.chunks(width.into()).skip(1) {
            let (targets, accepts) = row.split_at(self.classes.into());
            rows.extend(targets.iter().map(|target| target / width));
            rows.extend(accepts);
        }
        (self.classes.into(), rows)
    }

    #[inline]
    pub fn start(&self) -> u16 {
        self.classes + 1
    }

    #[inline]
    pub fn step(&self, state: u16, class: u32) -> u16 {
        self.table[usize::from(state) + class as usize]
    }

    #[inline]
    pub fn accepts(&self, state: u16) -> bool {
        self.step(state, self.classes.into()) != 0
    }
}
