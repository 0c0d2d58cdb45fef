//! A module of one job, which runs before or after another.

use greenroom_host::{Frame, Job, PipelineModule};
use serde_json::json;

pub fn job(
    name: &str,
    [pipeline, side, anchor]: [&str; 3],
    run: impl Fn(&mut Frame) + 'static,
) -> PipelineModule<Frame> {
    let group = format!("{name}_group");
    let file = json!({
        "pipelineName": name,
        "allPipelineData": [{
            "name": pipeline,
            "first_group": group,
            "groups": [{ "name": group, "link": "concat", "elements": [{ "name": name, "type_": "job" }] }],
        }],
        "jobOrders": [{ "pipelineName": pipeline, "insertElementName": anchor, "insertAction": side }],
    });
    let job = Job::new(name, move |frame: &mut Frame, (): &mut ()| {
        run(frame);
        Ok(())
    });
    PipelineModule::builder(name, &file.to_string(), ()).job(job).build()
}
