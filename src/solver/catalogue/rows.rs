//! The table of techniques and the table of presets. A new technique needs a finder and a row here.

use super::Grade::{self, Easy, Extreme, Fiendish, Hard, Medium};
use crate::solver::technique::{
    Finder, aic, als, colors, empty_rectangle, finned_fish, fish, interactions, singles, subsets, sue_de_coq,
    turbot, twin_cells, uniqueness, wings, x_chain, xy_chain,
};

/// What an engine may know about a technique in order to run it faster than its finder does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    NakedSingle,
    HiddenSingle,
    Pointing,
    Claiming,
    NakedSubset(SubsetSizes),
    HiddenSubset(SubsetSizes),
    Fish(usize),
    XyWing,
    XyzWing,
    /// It removes only what `x-chain` removes with the same limit.
    XChain,
    /// It relies on there being one solution, so a count must come first.
    Uniqueness,
    /// Trials nested to this depth. They have no finder, since they run other techniques.
    Trial(usize),
    Other,
}

/// The smallest and the largest number of cells.
pub(crate) type SubsetSizes = (usize, usize);

/// How long a chain may be.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    /// The name takes no limit. A chain of a fixed shape has this many cells, and other patterns have 0.
    Fixed(usize),
    /// The name may end in `:N`. Chains grow by `step` cells at a time, so N is rounded down to a multiple.
    Chosen { default: usize, step: usize },
}

pub(super) struct TechniqueRow {
    pub name: &'static str,
    pub grade: Grade,
    pub summary: &'static str,
    pub shape: Shape,
    pub limit: Limit,
    pub finder: Option<Finder>,
}

const fn row(
    name: &'static str,
    grade: Grade,
    shape: Shape,
    finder: Finder,
    summary: &'static str,
) -> TechniqueRow {
    TechniqueRow { name, grade, summary, shape, limit: Limit::Fixed(0), finder: Some(finder) }
}

const fn naked<const SMALLEST: usize, const LARGEST: usize>(
    name: &'static str,
    summary: &'static str,
) -> TechniqueRow {
    row(name, Medium, Shape::NakedSubset((SMALLEST, LARGEST)), subsets::naked::<SMALLEST, LARGEST>, summary)
}

const fn hidden<const SMALLEST: usize, const LARGEST: usize>(
    name: &'static str,
    summary: &'static str,
) -> TechniqueRow {
    row(name, Medium, Shape::HiddenSubset((SMALLEST, LARGEST)), subsets::hidden::<SMALLEST, LARGEST>, summary)
}

const fn fish<const N: usize>(name: &'static str, summary: &'static str) -> TechniqueRow {
    row(name, Hard, Shape::Fish(N), fish::of_size::<N>, summary)
}

const fn short_x_chain(
    name: &'static str,
    cells: usize,
    finder: Finder,
    summary: &'static str,
) -> TechniqueRow {
    TechniqueRow { limit: Limit::Fixed(cells), ..row(name, Hard, Shape::XChain, finder, summary) }
}

const fn chain(
    name: &'static str,
    shape: Shape,
    step: usize,
    finder: Finder,
    summary: &'static str,
) -> TechniqueRow {
    TechniqueRow { limit: Limit::Chosen { default: 6, step }, ..row(name, Fiendish, shape, finder, summary) }
}

const fn unique(name: &'static str, finder: Finder, summary: &'static str) -> TechniqueRow {
    row(name, Hard, Shape::Uniqueness, finder, summary)
}

const fn trial(name: &'static str, depth: usize, summary: &'static str) -> TechniqueRow {
    TechniqueRow {
        name,
        grade: Extreme,
        summary,
        shape: Shape::Trial(depth),
        limit: Limit::Fixed(0),
        finder: None,
    }
}

#[rustfmt::skip]
pub(super) static ROWS: &[TechniqueRow] = &[
    row("naked-single", Easy, Shape::NakedSingle, singles::naked, "A cell has one candidate"),
    row("hidden-single", Easy, Shape::HiddenSingle, singles::hidden, "A digit has one spot in a house"),
    row("pointing", Medium, Shape::Pointing, interactions::pointing, "A box confines a digit to one line"),
    row("claiming", Medium, Shape::Claiming, interactions::claiming, "A line confines a digit to one box"),
    naked::<2, 2>("naked-pair", "2 cells of a house hold only 2 digits"),
    naked::<3, 3>("naked-triple", "3 cells of a house hold only 3 digits"),
    naked::<4, 4>("naked-quad", "4 cells of a house hold only 4 digits"),
    naked::<5, 8>("naked-large", "5 to 8 cells hold only as many digits"),
    hidden::<2, 2>("hidden-pair", "2 digits fit only 2 cells of a house"),
    hidden::<3, 3>("hidden-triple", "3 digits fit only 3 cells of a house"),
    hidden::<4, 4>("hidden-quad", "4 digits fit only 4 cells of a house"),
    hidden::<5, 8>("hidden-large", "5 to 8 digits fit only as many cells"),
    fish::<2>("x-wing", "2 lines confine a digit to 2 cross lines"),
    short_x_chain("simple-swordfish", 6, turbot::simple_swordfish, "A swordfish with two spots in each line"),
    fish::<3>("swordfish", "3 lines confine a digit to 3 cross lines"),
    fish::<4>("jellyfish", "4 lines confine a digit to 4 cross lines"),
    fish::<5>("squirmbag", "5 lines confine a digit to 5 cross lines"),
    short_x_chain("skyscraper", 4, turbot::skyscraper, "A turbot fish on two parallel lines"),
    short_x_chain("two-string-kite", 4, turbot::two_string_kite, "A turbot fish on a row and a column"),
    short_x_chain("turbot-fish", 4, turbot::turbot_fish, "Two strong links joined by a weak one"),
    row("xy-wing", Hard, Shape::XyWing, wings::xy_wing, "A cell xy sees a cell xz and a cell yz"),
    row("xyz-wing", Hard, Shape::XyzWing, wings::xyz_wing, "A cell xyz sees a cell xz and a cell yz"),
    chain("x-cycle", Shape::XChain, 2, x_chain::cycle, "An x-chain whose ends see each other"),
    chain("x-chain", Shape::XChain, 2, x_chain::chain, "Strong and weak links in turn on one digit"),
    chain("xy-chain", Shape::Other, 1, xy_chain::chain, "A chain of cells with two candidates"),
    // Finned fish and empty rectangles
    row("finned-x-wing", Hard, Shape::Other, finned_fish::finned::<2>, "An x-wing with extra spots in one box"),
    row("sashimi-x-wing", Hard, Shape::Other, finned_fish::sashimi::<2>, "A finned x-wing that needs its fins"),
    row("finned-swordfish", Fiendish, Shape::Other, finned_fish::finned::<3>, "A swordfish with extra spots in one box"),
    row("sashimi-swordfish", Fiendish, Shape::Other, finned_fish::sashimi::<3>, "A finned swordfish that needs its fins"),
    row("finned-jellyfish", Fiendish, Shape::Other, finned_fish::finned::<4>, "A jellyfish with extra spots in one box"),
    row("sashimi-jellyfish", Fiendish, Shape::Other, finned_fish::sashimi::<4>, "A finned jellyfish that needs its fins"),
    row("empty-rectangle", Hard, Shape::Other, empty_rectangle::find, "A strong link and a box with its spots on a cross"),

    // W-wings, remote pairs and colouring
    row("w-wing", Hard, Shape::Other, twin_cells::w_wing, "A strong link on x joins two cells xy"),
    row("remote-pair", Hard, Shape::Other, twin_cells::remote_pair, "A chain of an even number of cells xy"),
    row("simple-colors", Fiendish, Shape::Other, colors::simple, "Two colours along the strong links of a digit"),
    row("multi-colors", Fiendish, Shape::Other, colors::multi, "Two coloured clusters that see each other"),

    // Uniqueness
    unique("unique-rectangle-1", uniqueness::types::one, "Only one corner has extra candidates"),
    unique("unique-rectangle-2", uniqueness::types::two, "One side has a single extra digit"),
    unique("unique-rectangle-3", uniqueness::types::three, "One side's extras form a naked subset"),
    unique("unique-rectangle-4", uniqueness::types::four, "One side must hold one of the two digits"),
    unique("unique-rectangle-5", uniqueness::types::five, "Opposite corners have a single extra digit"),
    unique("unique-rectangle-6", uniqueness::types::six, "One of the two digits forms an x-wing"),
    unique("hidden-rectangle", uniqueness::types::hidden, "A corner's lines confine one of the digits"),
    unique("bug-plus-one", uniqueness::bug_plus_one, "All cells but one have two candidates"),

    // Alternating inference chains
    chain("aic", Shape::Other, 1, aic::plain, "Strong and weak links in turn, on any digits"),
    chain("grouped-aic", Shape::Other, 1, aic::grouped, "An aic whose nodes may be groups of spots"),

    // Almost locked sets
    row("sue-de-coq", Fiendish, Shape::Other, sue_de_coq::find, "A line and a box share out the digits where they meet"),
    row("als-xz", Fiendish, Shape::Other, als::xz, "Two almost locked sets, linked once or twice"),
    row("als-xy-wing", Fiendish, Shape::Other, als::xy_wing, "An almost locked set linked to two others"),
    chain("als-chain", Shape::Other, 1, als::chain, "A chain of almost locked sets"),
    row("death-blossom", Fiendish, Shape::Other, als::death_blossom, "Each digit of a cell locks an almost locked set"),

    // Assumptions
    row("forcing-chain", Extreme, Shape::Other, aic::forcing, "Chains from every case of a cell or a house agree"),
    trial("trial-1", 1, "Singles refute an assumed candidate"),
    trial("trial-2", 2, "Singles and trial-1 refute a candidate"),
];

/// Names and definitions. A definition may use the presets above it.
pub(super) const PRESETS: &[(&str, &str)] = &[
    ("singles", "naked-single,hidden-single"),
    ("basic", "naked-single,naked-pair,naked-triple,naked-quad,naked-large,pointing,claiming"),
    ("basic-dual", "hidden-single,hidden-pair,hidden-triple,hidden-quad,hidden-large,pointing,claiming"),
    (
        "classic",
        "basic,xyz-wing,xy-wing,xy-chain,x-wing,simple-swordfish,x-cycle,skyscraper,two-string-kite,\
         turbot-fish,x-chain,swordfish,jellyfish,squirmbag",
    ),
    (
        "human",
        "singles,pointing,claiming,naked-pair,hidden-pair,naked-triple,hidden-triple,naked-quad,hidden-quad,\
         x-wing,simple-swordfish,swordfish,jellyfish,skyscraper,two-string-kite,turbot-fish,xy-wing,xyz-wing,\
         x-cycle,x-chain,xy-chain",
    ),
    ("trial", "singles,trial-1,trial-2"),
    (
        "expert",
        "human,w-wing,remote-pair,unique-rectangle-1,unique-rectangle-2,unique-rectangle-3,unique-rectangle-4,\
         unique-rectangle-5,unique-rectangle-6,hidden-rectangle,bug-plus-one,empty-rectangle,finned-x-wing,\
         sashimi-x-wing,simple-colors,multi-colors,finned-swordfish,sashimi-swordfish,finned-jellyfish,\
         sashimi-jellyfish,aic,grouped-aic,sue-de-coq,als-xz,als-xy-wing,als-chain,death-blossom,forcing-chain",
    ),
    (
        "expert-no-uniqueness",
        "human,w-wing,remote-pair,empty-rectangle,finned-x-wing,sashimi-x-wing,simple-colors,multi-colors,\
         finned-swordfish,sashimi-swordfish,finned-jellyfish,sashimi-jellyfish,aic,grouped-aic,sue-de-coq,als-xz,\
         als-xy-wing,als-chain,death-blossom,forcing-chain",
    ),
];
