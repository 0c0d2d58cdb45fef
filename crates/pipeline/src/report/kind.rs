use greenroom_abstractions::SharedError;
use miette::Diagnostic;
use thiserror::Error;

use crate::MAX_DEPTH;

/// What a [`Problem`](crate::Problem) is.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the variants")]
pub enum ProblemKind {
    #[error("cannot read {path}: {cause}")]
    #[diagnostic(
        code(greenroom::pipeline::unreadable),
        help("it must be a UTF-8 text file; a shader's path starts at its module file's folder")
    )]
    Unreadable { path: String, cause: String },

    #[error("this is not valid JSON: {cause}")]
    #[diagnostic(
        code(greenroom::pipeline::syntax),
        help("JSON has double quotes, and a comma between items")
    )]
    Syntax { cause: String },

    #[error("expected {expected}")]
    #[diagnostic(code(greenroom::pipeline::wrong_type))]
    WrongType { expected: &'static str },

    #[error("the field `{name}` is missing")]
    #[diagnostic(code(greenroom::pipeline::missing_field), help("add it to this object"))]
    MissingField { name: &'static str },

    #[error("unknown {what} `{name}`")]
    #[diagnostic(code(greenroom::pipeline::unknown_name), help("the choices are {choices}"))]
    UnknownName { what: &'static str, name: String, choices: String },

    #[error("unknown job `{name}`")]
    #[diagnostic(
        code(greenroom::pipeline::unknown_job),
        help("a job is built in, the game's own, or an `allJobData` entry with a `shader`")
    )]
    UnknownJob { name: String },

    #[error("unknown anchor `{name}`")]
    #[diagnostic(
        code(greenroom::pipeline::unknown_anchor),
        help("an anchor is a job or group that another module lists in the pipeline `{pipeline}`")
    )]
    UnknownAnchor { name: String, pipeline: String },

    #[error("the anchor `{name}` is ambiguous: it is in {modules}")]
    #[diagnostic(
        code(greenroom::pipeline::ambiguous_anchor),
        help("rename one of them, or anchor on another job or group")
    )]
    AmbiguousAnchor { name: String, modules: String },

    #[error("{what} is ambiguous: it is in {modules}")]
    #[diagnostic(code(greenroom::pipeline::ambiguous), help("leave it in one module only"))]
    Ambiguous { what: String, modules: String },

    #[error("duplicate {what} `{name}`")]
    #[diagnostic(code(greenroom::pipeline::duplicate), help("rename or remove one of the two"))]
    Duplicate { what: &'static str, name: String },

    #[error("the groups form a cycle: {path}")]
    #[diagnostic(code(greenroom::pipeline::group_cycle), help("a group cannot contain itself"))]
    GroupCycle { path: String },

    #[error("the job orders form a cycle: {path}")]
    #[diagnostic(
        code(greenroom::pipeline::order_cycle),
        help("remove one of these job orders, or anchor it in a module outside the cycle")
    )]
    OrderCycle { path: String },

    #[error("groups are nested more than {MAX_DEPTH} deep")]
    #[diagnostic(
        code(greenroom::pipeline::too_deep),
        help("list them side by side; an inserted module counts as nested at its anchor")
    )]
    TooDeep,

    #[error("the job `{job}` cannot take the flag `{flag}`")]
    #[diagnostic(code(greenroom::pipeline::bad_flag), help("it takes {expected}"))]
    BadFlag { job: String, flag: String, expected: String },

    #[error("the job `{job}` lacks a flag")]
    #[diagnostic(
        code(greenroom::pipeline::missing_flag),
        help("give it {expected} in the `flags` of its `allJobData` entry")
    )]
    MissingFlag { job: String, expected: String },

    #[error("the job `{job}` needs {need}, which it cannot count on here")]
    #[diagnostic(code(greenroom::pipeline::unmet_need), help("{advice}"))]
    UnmetNeed { job: String, need: &'static str, advice: String },

    #[error("the job `{job}` makes {what}, which nothing uses")]
    #[diagnostic(code(greenroom::pipeline::left_over), help("run `{consumer}` after it"))]
    LeftOver { job: String, what: &'static str, consumer: String },

    #[error("no pipeline runs the job `{job}`")]
    #[diagnostic(
        code(greenroom::pipeline::left_out),
        help("nothing works without it: list it again")
    )]
    LeftOut { job: String },

    #[error("the job `{job}` reads a `{state}`, which no other module has as its state")]
    #[diagnostic(code(greenroom::pipeline::missing_state), help("register the module that has it"))]
    MissingState { job: String, state: &'static str },

    #[error("no module can run the shader of `{job}`")]
    #[diagnostic(code(greenroom::pipeline::no_shader_jobs), help("register a renderer's modules"))]
    NoShaderJobs { job: String },

    #[error("the shader of `{job}` does not compile")]
    #[diagnostic(code(greenroom::pipeline::shader))]
    Shader {
        job: String,
        #[source]
        #[diagnostic_source]
        cause: SharedError,
    },

    #[error("the {what} `{name}` is never used")]
    #[diagnostic(code(greenroom::pipeline::unused), help("{advice}"))]
    Unused { what: &'static str, name: String, advice: &'static str },
}
