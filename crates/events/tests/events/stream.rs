use std::sync::mpsc;

use greenroom_base::Phase;
use greenroom_events::{EventStream, RuntimeEvent, Stamped};

#[test]
fn listeners_hear_everything_and_the_history_keeps_the_latest() {
    for (capacity, kept) in [(0, vec![]), (2, vec![3, 4]), (9, vec![1, 2, 3, 4])] {
        let (mut stream, (sender, heard)) = (EventStream::new(capacity), mpsc::channel());
        stream.publish(1, RuntimeEvent::ArchitectureReady);
        stream.on_any(move |stamped| sender.send(stamped.tick).unwrap());
        (2..=4).for_each(|tick| stream.publish(tick, RuntimeEvent::ArchitectureReady));
        assert!(heard.try_iter().eq([2, 3, 4]));
        assert!(stream.history().map(|stamped| stamped.tick).eq(kept));
    }
}

#[test]
fn an_event_is_one_flat_line_of_json_and_reads_back() {
    let lines = [
        (RuntimeEvent::ArchitectureReady, r#"{"type":"architecture:ready","tick":7}"#),
        (
            RuntimeEvent::PhaseEntered { phase: Phase::BeforeModelInit },
            r#"{"type":"phase:entered","phase":"BeforeModelInit","tick":7}"#,
        ),
        (
            RuntimeEvent::TransitionStarted { id: 1, from: None, to: Some("title".into()) },
            r#"{"type":"transition:started","id":1,"from":null,"to":"title","tick":7}"#,
        ),
        (
            RuntimeEvent::TransitionRolledBack { id: 2, cause: "no \"key\"\nhere".into() },
            r#"{"type":"transition:rolled_back","id":2,"cause":"no \"key\"\nhere","tick":7}"#,
        ),
    ];
    for (event, line) in lines {
        let stamped = Stamped { event, tick: 7 };
        assert_eq!(serde_json::to_string(&stamped).unwrap(), line);
        assert_eq!(serde_json::from_str::<Stamped>(line).unwrap(), stamped);
    }
}
