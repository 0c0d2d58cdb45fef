//! The module file's format. Names are unique within each list that is read here.

use greenroom_syntax::json::{self, Dialect, Reader, Value, optional};
use indexmap::IndexMap;

use super::json::FileReader;
use crate::{
    Link,
    report::{ProblemKind, Problems, Source, Word},
};

pub(crate) struct ModuleFile {
    pub(crate) name: Word,
    pub(crate) pipelines: Vec<PipelineData>,
    pub(crate) jobs: IndexMap<String, JobData>,
    pub(crate) orders: IndexMap<String, JobOrder>,
}

pub(crate) struct PipelineData {
    pub(crate) name: Word,
    pub(crate) first_group: Option<Word>,
    pub(crate) groups: Vec<GroupData>,
}

pub(crate) struct GroupData {
    pub(crate) name: Word,
    pub(crate) link: Link,
    pub(crate) elements: Vec<(Kind, Word)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Job,
    Group,
}

pub(crate) struct JobData {
    pub(crate) name: Word,
    pub(crate) flags: Vec<Word>,
    pub(crate) shader: Option<Word>,
}

pub(crate) struct JobOrder {
    pub(crate) pipeline: Word,
    pub(crate) anchor: Word,
    pub(crate) side: Side,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Before,
    After,
}

impl ModuleFile {
    /// Reads as much as it can, so that the later checks find their problems in the same run.
    pub(super) fn parse(source: &Source, problems: &mut Problems) -> Option<Self> {
        let root = json::parse(source.text(), Dialect::Commented).map_err(|(cause, at)| {
            let kind = ProblemKind::Syntax { cause: cause.to_ascii_lowercase() };
            problems.push(source.place(at).problem(kind));
        });
        FileReader { source, problems }.module(&root.ok()?)
    }
}

impl FileReader<'_> {
    fn module(&mut self, value: &Value) -> Option<ModuleFile> {
        let fields = ["pipelineName", "allPipelineData", "allJobData", "jobOrders"];
        let object = self.object(value, &fields)?;
        let name = self.name_in(object, "pipelineName");
        let pipelines = self.required(object, "allPipelineData");
        let mut pipelines = self.list(pipelines, Self::pipeline);
        let mut jobs = self.list(optional(object, "allJobData"), Self::job);
        let mut orders = self.list(optional(object, "jobOrders"), Self::order);
        self.problems.dedup("pipeline", &mut pipelines, |pipeline| &pipeline.name);
        self.problems.dedup("entry for the job", &mut jobs, |job| &job.name);
        self.problems.dedup("job order for the pipeline", &mut orders, |order| &order.pipeline);
        Some(ModuleFile {
            name: name?,
            pipelines,
            jobs: jobs.into_iter().map(|job| (job.name.text.clone(), job)).collect(),
            orders: orders.into_iter().map(|order| (order.pipeline.text.clone(), order)).collect(),
        })
    }

    fn pipeline(&mut self, value: &Value) -> Option<PipelineData> {
        let object = self.object(value, &["name", "first_group", "groups"])?;
        let (name, first_group) =
            (self.name_in(object, "name"), self.name_in(object, "first_group"));
        let groups = self.required(object, "groups");
        let mut groups = self.list(groups, Self::group);
        self.problems.dedup("group", &mut groups, |group| &group.name);
        Some(PipelineData { name: name?, first_group, groups })
    }

    fn group(&mut self, value: &Value) -> Option<GroupData> {
        let object = self.object(value, &["name", "link", "elements"])?;
        let name = self.name_in(object, "name");
        let link =
            self.choice_in(object, "link", &[("concat", Link::Concat), ("merge", Link::Merge)]);
        let elements = self.required(object, "elements");
        let elements = self.list(elements, Self::element);
        Some(GroupData { name: name?, link: link.unwrap_or(Link::Concat), elements })
    }

    fn element(&mut self, value: &Value) -> Option<(Kind, Word)> {
        // Meta3D's files have `is_set_state`. Here a job's writes are always kept.
        let object = self.object(value, &["name", "type_", "is_set_state"])?;
        let name = self.name_in(object, "name");
        self.choice_in(object, "type_", &[("job", Kind::Job), ("group", Kind::Group)]).zip(name)
    }

    fn job(&mut self, value: &Value) -> Option<JobData> {
        let object = self.object(value, &["name", "flags", "shader"])?;
        let name = self.name_in(object, "name");
        let flags = self.list(optional(object, "flags"), Self::flag);
        let shader = optional(object, "shader").and_then(|shader| self.name(shader));
        Some(JobData { name: name?, flags, shader })
    }

    fn order(&mut self, value: &Value) -> Option<JobOrder> {
        let object = self.object(value, &["pipelineName", "insertElementName", "insertAction"])?;
        let pipeline = self.name_in(object, "pipelineName");
        let anchor = self.name_in(object, "insertElementName");
        let sides = [("before", Side::Before), ("after", Side::After)];
        let side = self.choice_in(object, "insertAction", &sides).unwrap_or(Side::After);
        Some(JobOrder { pipeline: pipeline?, anchor: anchor?, side })
    }
}
