//! The tests that grade ML. Without Poly/ML, `tests/run` skips every test with `poly` in its path.

mod class;
mod conflicts;
mod copies;
mod feedback;
mod handed_in;
mod journal;
mod keys;
mod late;
mod layouts;
mod marking;
mod marking_desk;
mod mends;
mod merging;
mod own_files;
mod players;
mod readers;
mod regrading;
mod releases;
mod review;
mod systems;
mod tournament;
mod ungraded;
