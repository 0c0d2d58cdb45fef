use std::path::PathBuf;

use greenroom_abstractions::{Flags, Job, ModuleBuilder, PipelineModule, ShaderJobs};
use greenroom_pipeline::{Change, PipelineId, Pipelines, Problems};
use miette::{Diagnostic, miette};
use serde_json::{Value, json};
use tempfile::TempDir;

/// What the jobs have done.
pub(crate) type Frame = Vec<String>;

/// A module file with one pipeline, whose first group is the first one added.
#[derive(Clone, Debug)]
pub(crate) struct File(pub(crate) Value);

impl File {
    pub(crate) fn empty(module: &str) -> Self {
        Self(json!({
            "pipelineName": module,
            "allPipelineData": [{ "name": "render", "first_group": null, "groups": [] }],
            "allJobData": [],
            "jobOrders": [],
        }))
    }

    /// A module whose first group, `MODULE_all`, runs `elements` one after another.
    pub(crate) fn new(module: &str, elements: &str) -> Self {
        Self::empty(module).group(&format!("{module}_all"), "concat", elements)
    }

    /// `elements` are separated by spaces, with `@` before a group.
    pub(crate) fn group(mut self, name: &str, link: &str, elements: &str) -> Self {
        let element = |element: &str| match element.strip_prefix('@') {
            Some(group) => json!({ "name": group, "type_": "group" }),
            None => json!({ "name": element, "type_": "job" }),
        };
        let elements: Vec<_> = elements.split_whitespace().map(element).collect();
        let pipeline = &mut self.0["allPipelineData"][0];
        if pipeline["first_group"].is_null() {
            pipeline["first_group"] = name.into();
        }
        push(&mut pipeline["groups"], json!({ "name": name, "link": link, "elements": elements }));
        self
    }

    pub(crate) fn pipeline(mut self, name: &str) -> Self {
        self.0["allPipelineData"][0]["name"] = name.into();
        self
    }

    pub(crate) fn order(mut self, side: &str, anchor: &str) -> Self {
        let pipeline = self.0["allPipelineData"][0]["name"].clone();
        let order =
            json!({ "pipelineName": pipeline, "insertElementName": anchor, "insertAction": side });
        push(&mut self.0["jobOrders"], order);
        self
    }

    pub(crate) fn flags(mut self, job: &str, flags: &[&str]) -> Self {
        push(&mut self.0["allJobData"], json!({ "name": job, "flags": flags }));
        self
    }

    pub(crate) fn shader(mut self, job: &str, path: &str) -> Self {
        push(&mut self.0["allJobData"], json!({ "name": job, "shader": path }));
        self
    }

    pub(crate) fn text(&self) -> String {
        serde_json::to_string_pretty(&self.0).unwrap()
    }

    pub(crate) fn builder<S: 'static>(&self, state: S) -> ModuleBuilder<Frame, S> {
        let path = format!("{}.json", self.0["pipelineName"].as_str().unwrap());
        PipelineModule::builder(path, self.text(), state)
    }

    /// The module, with a [`logger`] for each job that it lists.
    pub(crate) fn module(&self) -> PipelineModule<Frame> {
        let groups = self.0["allPipelineData"][0]["groups"].as_array().unwrap();
        let elements = groups.iter().flat_map(|group| group["elements"].as_array().unwrap());
        let jobs = elements.filter(|element| element["type_"] == "job");
        let jobs = jobs.map(|job| logger(job["name"].as_str().unwrap()));
        jobs.fold(self.builder(()), ModuleBuilder::job).build()
    }
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

/// A job that writes its name on the frame.
pub(crate) fn logger<S: 'static>(name: &str) -> Job<Frame, S> {
    let entry = name.to_owned();
    Job::new(name, move |frame: &mut Frame, _| {
        frame.push(entry.clone());
        Ok(())
    })
}

/// A renderer whose shaders write their text on the frame, and do not compile if it says `oops`.
pub(crate) fn renderer(file: &File) -> ModuleBuilder<Frame, ()> {
    let buffers = |flags: &Flags| {
        flags.each(|flag| flag.one_of(&[("COLOR_BUFFER", "color"), ("DEPTH_BUFFER", "depth")]))
    };
    let clear = Job::with_input("clear", buffers, |frame: &mut Frame, _, input| {
        frame.push(format!("clear({})", input.flags.join(",")));
        Ok(())
    });
    let shaders = ShaderJobs::new(
        |flags| flags.each(|flag| flag.parse::<f32>("a number")),
        |_, _, shader, _| match shader.text {
            "oops" => Err(miette!("{}:1: syntax error", shader.path)),
            text => Ok(text.to_owned()),
        },
        |frame: &mut Frame, _, text| {
            frame.push(text.clone());
            Ok(())
        },
    );
    file.builder(())
        .job(clear)
        .job(logger("draw").provides("a scene"))
        .job(logger("tonemap").consumes("a scene"))
        .shader_jobs(shaders.needs("a scene"))
}

pub(crate) fn gl(name: &str) -> PipelineModule<Frame> {
    renderer(&File::new(name, "clear draw tonemap")).build()
}

pub(crate) fn start(modules: impl IntoIterator<Item = PipelineModule<Frame>>) -> Pipelines<Frame> {
    let mut pipelines = Pipelines::new();
    apply(&mut pipelines, modules.into_iter().fold(Change::new(), Change::register)).unwrap();
    pipelines
}

pub(crate) fn apply(
    pipelines: &mut Pipelines<Frame>,
    change: Change<Frame>,
) -> Result<(), Problems> {
    pipelines.apply(change, &mut Frame::new())
}

pub(crate) fn render(pipelines: &mut Pipelines<Frame>) -> String {
    let mut frame = Frame::new();
    assert!(pipelines.run(PipelineId::RENDER, &mut frame).unwrap().is_ready());
    frame.join(" ")
}

/// Each problem as its code, the text under its span and the nearest name.
pub(crate) fn summary(problems: &Problems) -> Vec<String> {
    let lines = problems.iter().map(|problem| {
        let code = problem.code().unwrap().to_string().replace("greenroom::pipeline::", "");
        let mut words = vec![if problem.is_warning() { format!("({code})") } else { code }];
        if let Some(label) = problem.labels().and_then(|mut labels| labels.next()) {
            let quote = problem.source_code().unwrap().read_span(label.inner(), 0, 0).unwrap();
            words.push(String::from_utf8_lossy(quote.data()).replace('"', ""));
        }
        words.extend(problem.nearest().map(|nearest| format!("-> {nearest}")));
        words.join(" ")
    });
    lines.collect()
}

pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Saves by rename, as editors do.
    pub(crate) fn save(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let (draft, path) = (self.0.path().join("draft"), self.0.path().join(name));
        std::fs::write(&draft, content).unwrap();
        std::fs::rename(draft, &path).unwrap();
        path
    }
}
