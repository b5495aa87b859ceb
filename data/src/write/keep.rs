//! Taking the records of each input to the file that they belong in.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::aligned::{CheckedArray, Masked};
use super::descriptions::Change;
use super::destination::{Destination, Encoding};
use super::directory::NewDirectory;
use super::document::Items;
use super::file::OutputFile;
use super::folder::{InputFolder, OtherFiles};
use super::mask::{Keep, Mask};
use super::partition::Partition;
use super::{Remover, Sink};
#[cfg(feature = "parquet")]
use super::{
    file::OutputFormat,
    tables::{CheckedTable, Goal, Refusal, Tables},
};
use crate::failure::{Failure, Remark, Result, refuse};
use crate::plan::{Frame, Plan};
use crate::run::{Remarks, Results};
use crate::source::Container;

/// A warning names no more of the files that are left out than this.
const MOST_NAMED: usize = 8;

enum Output {
    /// All inputs are joined in it.
    File(OutputFile),
    /// With the file for the input in hand.
    Directory(NewDirectory, Option<OutputFile>),
}

/// The input that is being read. Text is written as it comes, and anything else later.
struct OpenInput {
    plan: Arc<Plan>,
    mask: Mask,
    items: Items,
    /// How many of its records are kept, if it has a file of its own.
    kept: u64,
}

pub struct Keeper {
    keep: Keep,
    output: Output,
    input: Option<OpenInput>,
    /// From the outermost.
    folders: Vec<InputFolder>,
    #[cfg(feature = "parquet")]
    tables: Tables,
    others: OtherFiles,
    /// After an error nothing is completed, so nothing more is read again.
    is_spoilt: bool,
}

/// How a copy ended.
pub enum Ending {
    Complete {
        keep: Keep,
        /// The files with no records to check that a directory got too.
        other_files: u64,
        /// The columns that it has for what its input said elsewhere.
        added_columns: Vec<String>,
    },
    /// There was an error, and the target is as it was.
    Unwritten,
    /// There was an error, and a pipe or a device may have had some of the records.
    CutShort,
}

impl Keeper {
    pub fn to_stdout(keep: Keep, is_terminal: bool) -> Self {
        Self::new(keep, Output::File(OutputFile::stdout(is_terminal)))
    }

    /// A path that ends in a separator names a directory.
    pub fn to_path(keep: Keep, path: &Path, inputs: usize) -> io::Result<Self> {
        let name = path.to_string_lossy();
        let output = if name.ends_with(std::path::is_separator) {
            Output::Directory(NewDirectory::create(path, inputs == 1)?, None)
        } else {
            Output::File(OutputFile::new(Destination::create(path)?, &name))
        };
        Ok(Self::new(keep, output))
    }

    fn new(keep: Keep, output: Output) -> Self {
        Self {
            keep,
            output,
            input: None,
            folders: Vec::new(),
            #[cfg(feature = "parquet")]
            tables: Tables::default(),
            others: OtherFiles::default(),
            is_spoilt: false,
        }
    }

    /// What must be removed if the process is interrupted.
    pub fn remover(&self) -> Option<Remover> {
        let Output::Directory(directory, _) = &self.output else { return None };
        Some(directory.unfinished.remover())
    }

    pub fn write(&mut self, results: &Results<'_>, stdout: Sink<'_>) -> Result<()> {
        let plan = &results.sheet.rows.plan;
        if plan.fields.is_empty() {
            return Ok(());
        }
        if self.input.as_ref().is_some_and(|input| input.plan.file != plan.file) {
            self.end_input()?;
        }
        let mut input = match self.input.take() {
            Some(input) => input,
            None => self.begin_input(plan)?,
        };
        input.kept += self.count(results);
        let is_split = || plan.fields.iter().any(|field| field.file != plan.file);
        match &plan.frame {
            Frame::Fixed => refuse!(
                Unsupported,
                "--keep cannot write this layout without dropping other data: use --records, which says which records pass"
            ),
            Frame::Text(_) | Frame::Document(..)
                if matches!(self.output, Output::Directory(..)) && is_split() =>
            {
                refuse!(
                    Unsupported,
                    "--keep cannot write its answers, which are in another file: use --records"
                )
            }
            Frame::Text(frame) => {
                self.output.file(&plan.file)?.write_text(frame, results, self.keep, stdout)?;
            }
            Frame::Document(..) => input.items.add(results, self.keep)?,
            _ => input.mask.add(results),
        }
        self.input = Some(input);
        Ok(())
    }

    fn begin_input(&self, plan: &Arc<Plan>) -> Result<OpenInput> {
        if let (Frame::Text(_) | Frame::Document(..), Output::File(_)) = (&plan.frame, &self.output)
        {
            self.partition_of(&plan.file).expect_among_fields(plan)?;
        }
        Ok(OpenInput {
            plan: plan.clone(),
            mask: Mask::new(self.keep),
            items: Items::default(),
            kept: 0,
        })
    }

    /// Only the folders within what the user named are part of the data.
    fn partition_of(&self, file: &str) -> Partition {
        let within = self.folders.first().and_then(|root| file.strip_prefix(&*root.container.name));
        within.map(Partition::of).unwrap_or_default()
    }

    /// The files that describe a directory must know whether it has lost records. Gives how many
    /// it keeps.
    fn count(&mut self, results: &Results<'_>) -> u64 {
        let Output::Directory(..) = self.output else { return 0 };
        let records = results.passed().count() as u64;
        let failed = results.judgement.failed.len() as u64;
        let kept = if self.keep == Keep::Valid { records - failed } else { failed };
        for folder in &mut self.folders {
            folder.counts.records += records;
            folder.counts.kept += kept;
        }
        kept
    }

    pub fn end_input(&mut self) -> Result<()> {
        let Some(OpenInput { plan, mask, items, kept }) =
            self.input.take().filter(|_| !self.is_spoilt)
        else {
            return Ok(());
        };
        // Few readers take a shard with no record, and nor does a check of the copy.
        let is_emptied =
            kept == 0 && matches!(&self.output, Output::Directory(own, _) if own.has_several());
        if is_emptied && !matches!(plan.frame, Frame::Arrays(_)) {
            self.note_emptied(&plan.file);
        }
        match (&plan.frame, self.folders.last_mut()) {
            (Frame::Text(_), _) if is_emptied => return self.output.take_back(&plan.file),
            (Frame::Document(..), _) if is_emptied => {}
            (Frame::Document(member, utf16), _) => {
                self.output.file(&plan.file)?.write_document(member, *utf16, items)?;
            }
            (Frame::Arrays(members), None) if is_emptied => {
                members.iter().for_each(|member| self.note_emptied(&member.name));
            }
            (Frame::Arrays(members), Some(folder)) => {
                let mask = Arc::new(mask);
                folder.arrays.extend(members.iter().map(|member| CheckedArray::new(member, &mask)));
            }
            (Frame::Arrays(members), None) => {
                let mask = Arc::new(mask);
                let masked = |member| Masked { member, mask: Some(mask.clone()), has_boards: true };
                let arrays: Vec<Masked> = members.iter().cloned().map(masked).collect();
                self.output.write_arrays(&arrays)?;
            }
            #[cfg(feature = "parquet")]
            (Frame::Parquet(member), _) => {
                self.add_table(member, OutputFormat::Parquet, mask, is_emptied)?
            }
            #[cfg(feature = "parquet")]
            (Frame::Arrow(member), _) => {
                self.add_table(member, OutputFormat::Arrow, mask, is_emptied)?
            }
            (Frame::Text(_) | Frame::Fixed, _) => {}
        }
        self.output.close_file()
    }

    #[cfg(feature = "parquet")]
    fn add_table(
        &mut self,
        member: &crate::source::Member,
        format: OutputFormat,
        mask: Mask,
        is_emptied: bool,
    ) -> Result<()> {
        let goal = match &mut self.output {
            _ if is_emptied => Goal::Nowhere,
            Output::File(file) => {
                file.claim(format)?;
                Goal::Joined(self.partition_of(&member.name))
            }
            Output::Directory(directory, _) => Goal::Apart(directory.path_of(&member.name)),
        };
        self.tables.add(CheckedTable { member: member.clone(), format, mask, goal })
    }

    fn note_emptied(&mut self, name: &Arc<str>) {
        self.others.emptied.push(name.clone());
        if let Some(folder) = self.folders.last_mut() {
            folder.changes.insert(name.clone(), Change::Emptied);
        }
    }

    pub fn remark(&mut self, remark: &Remark, file: &str) {
        match (remark, self.folders.last_mut()) {
            (Remark::Error(_), _) => {
                self.is_spoilt = true;
                self.input = None;
            }
            (Remark::PassedOver(absence), Some(folder)) => folder.pass_over(file, absence),
            _ => {}
        }
    }

    pub fn enter(&mut self, container: &Container) {
        if let Output::Directory(directory, _) = &mut self.output {
            directory.enter(&container.name, container.is_directory);
        }
        self.folders.push(InputFolder::new(container));
    }

    /// Writes the arrays of the innermost container, and in a directory its other files too.
    pub fn leave(&mut self) -> Result<()> {
        let Some(mut folder) = self.folders.pop().filter(|_| !self.is_spoilt) else {
            return Ok(());
        };
        let has_arrays = !folder.arrays.is_empty();
        let directory = match &mut self.output {
            Output::Directory(directory, _) => directory,
            Output::File(file) if has_arrays => {
                let keeps_any = folder.arrays.iter().any(CheckedArray::keeps_any);
                let arrays = folder.aligned_arrays(&mut self.others.emptied, keeps_any)?;
                return file.write_arrays(&arrays, !folder.container.is_directory);
            }
            Output::File(_) => return Ok(()),
        };
        let arrays = folder.aligned_arrays(&mut self.others.emptied, true)?;
        folder.copy_others(self.keep, directory, &mut self.others)?;
        let Container { name, is_directory, .. } = &folder.container;
        // Every other archive becomes a folder, but an npz file stays one file.
        let stays_whole = !is_directory && name.ends_with(".npz");
        if !stays_whole {
            write_apart(&arrays, directory)?;
        }
        directory.leave();
        let is_emptied = folder.counts.records > 0 && folder.counts.kept == 0;
        if stays_whole && has_arrays && !is_emptied {
            self.output.file(name)?.write_arrays(&arrays, true)?;
        } else if let Some(around) = self.folders.last_mut() {
            let change = if is_emptied { Change::Emptied } else { Change::Unpacked };
            around.changes.insert(name.clone(), change);
        }
        self.output.close_file()
    }

    /// Writes what had to wait for all inputs, and gives what must be said about the copy.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables, reason = "only tables wait"))]
    pub fn end_run(&mut self, stdout: Sink<'_>) -> io::Result<Remarks> {
        if self.is_spoilt {
            return Ok(Remarks::new());
        }
        #[cfg(feature = "parquet")]
        if let Err(Refusal { file, failure }) = match &mut self.output {
            Output::File(file) => self.tables.write_joined(file.sink(stdout)),
            Output::Directory(directory, _) => self.tables.write_apart(directory),
        } {
            return Ok(vec![(Remark::Error(failure.into_cause()?), file)]);
        }
        let mut remarks = warning_about(&self.others.left_out, "it");
        remarks.extend(warning_about(&self.others.emptied, "it keeps no record, so it"));
        Ok(remarks)
    }

    /// Ends the output and puts it in place, unless an input was not fully checked.
    pub fn complete(self, stdout: Sink<'_>) -> io::Result<Ending> {
        match self.output {
            Output::File(file) if self.is_spoilt && file.is_written_through() => {
                return Ok(Ending::CutShort);
            }
            _ if self.is_spoilt => return Ok(Ending::Unwritten),
            Output::File(file) => file.complete(stdout)?,
            Output::Directory(directory, _) => directory.complete()?,
        }
        #[cfg(feature = "parquet")]
        let added_columns = self.tables.added.into_iter().collect();
        #[cfg(not(feature = "parquet"))]
        let added_columns = Vec::new();
        Ok(Ending::Complete { keep: self.keep, other_files: self.others.copied, added_columns })
    }
}

/// Whoever replaces a directory with its copy would lose these files.
fn warning_about(left_out: &[Arc<str>], subject: &str) -> Remarks {
    let [first, rest @ ..] = left_out else { return Remarks::new() };
    let named = rest[..rest.len().min(MOST_NAMED)].join(", ");
    let message = match rest.len() {
        0 => format!("{subject} is not in the copy"),
        1..=MOST_NAMED => format!("{subject} is not in the copy, and nor is {named}"),
        count => format!("{subject} is not in the copy, and nor are {count} more, such as {named}"),
    };
    vec![(Remark::Warning(message), first.clone())]
}

impl Output {
    /// The file that the input of this name goes to.
    fn file(&mut self, name: &str) -> Result<&mut OutputFile> {
        match self {
            Self::File(file) | Self::Directory(_, Some(file)) => Ok(file),
            Self::Directory(directory, file) => Ok(file.insert(create_file(directory, name)?)),
        }
    }

    /// Ends the file of the input in hand, if it has one of its own.
    fn close_file(&mut self) -> Result<()> {
        let Self::Directory(_, file) = self else { return Ok(()) };
        file.take().map_or(Ok(()), |file| file.complete(&mut io::sink())).map_err(Failure::Output)
    }

    /// Removes the file of the input in hand.
    fn take_back(&mut self, name: &str) -> Result<()> {
        let Self::Directory(directory, file) = self else { return Ok(()) };
        *file = None;
        directory.remove_file(name)
    }

    /// For arrays that came in no container.
    fn write_arrays(&mut self, arrays: &[Masked]) -> Result<()> {
        match self {
            Self::File(file) => file.write_arrays(arrays, false),
            Self::Directory(directory, _) => write_apart(arrays, directory),
        }
    }
}

/// The file has the name of its input, whose extension need not fit its format.
fn create_file(directory: &NewDirectory, name: &str) -> Result<OutputFile> {
    Ok(OutputFile::new(directory.create_file(&directory.path_of(name), Encoding::ByName)?, ""))
}

/// Writes each array to a file of its own.
fn write_apart(arrays: &[Masked], directory: &NewDirectory) -> Result<()> {
    for array in arrays {
        let mut file = create_file(directory, &array.member.name)?;
        file.write_array(array)?;
        file.complete(&mut io::sink()).map_err(Failure::Output)?;
    }
    Ok(())
}
