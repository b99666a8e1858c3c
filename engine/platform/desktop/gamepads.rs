//! Gamepad drivers. Each reports a device's number and its changes from threads of its own.

pub use driver::start;

/// Reads the kernel's event devices directly, since gilrs would need libudev-dev to build.
#[cfg(target_os = "linux")]
mod driver {
    use std::collections::BTreeMap;
    use std::os::unix::fs::MetadataExt;
    use std::time::Duration;

    use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode as Key};

    use crate::session::PadChange;

    /// Where one make of pad differs from another.
    #[derive(Clone, Copy)]
    struct Layout {
        /// Sony and Nintendo pads do. Xbox pads report their left face button as north.
        follows_compass: bool,
        /// With no `ABS_RX`, as on an Xbox pad over Bluetooth, the axes that are usually triggers are the right stick.
        aims_with_z: bool,
    }

    impl Layout {
        fn of(vendor: u16, ranges: &BTreeMap<u16, [i32; 2]>) -> Self {
            Self {
                follows_compass: [0x054c, 0x057e].contains(&vendor),
                aims_with_z: !ranges.contains_key(&Axis::ABS_RX.0),
            }
        }
    }

    fn button(key: Key, Layout { follows_compass, .. }: Layout) -> Option<&'static str> {
        Some(match key {
            Key::BTN_SOUTH => "a",
            Key::BTN_EAST => "b",
            Key::BTN_NORTH | Key::BTN_WEST => {
                if (key == Key::BTN_NORTH) == follows_compass {
                    "y"
                } else {
                    "x"
                }
            }
            // Over Bluetooth, some Xbox pads call it the latter.
            Key::BTN_SELECT | Key::KEY_BACK => "back",
            Key::BTN_START => "start",
            Key::BTN_TL => "left_shoulder",
            Key::BTN_TR => "right_shoulder",
            Key::BTN_TL2 => "left_trigger",
            Key::BTN_TR2 => "right_trigger",
            Key::BTN_THUMBL => "stick_click",
            Key::BTN_THUMBR => "aim_click",
            Key::BTN_DPAD_LEFT => "dpad_left",
            Key::BTN_DPAD_RIGHT => "dpad_right",
            Key::BTN_DPAD_UP => "dpad_up",
            Key::BTN_DPAD_DOWN => "dpad_down",
            _ => return None,
        })
    }

    /// `range` is what the device says the axis can report.
    fn axis(axis: Axis, value: i32, [least, most]: [i32; 2], layout: Layout) -> Option<PadChange> {
        let amount = (f64::from(value) - f64::from(least)) / (f64::from(most) - f64::from(least)).max(1.0);
        let centred = |stick, axis| PadChange::Axis(stick, axis, 2.0 * amount - 1.0);
        Some(match axis {
            Axis::ABS_X => centred("stick", 0),
            Axis::ABS_Y => centred("stick", 1),
            Axis::ABS_RX => centred("aim", 0),
            Axis::ABS_RY => centred("aim", 1),
            Axis::ABS_Z if layout.aims_with_z => centred("aim", 0),
            Axis::ABS_RZ if layout.aims_with_z => centred("aim", 1),
            Axis::ABS_HAT0X => centred("dpad", 0),
            Axis::ABS_HAT0Y => centred("dpad", 1),
            Axis::ABS_Z | Axis::ABS_BRAKE => PadChange::Control("left_trigger", amount),
            Axis::ABS_RZ | Axis::ABS_GAS => PadChange::Control("right_trigger", amount),
            _ => return None,
        })
    }

    fn read(mut device: Device, report: impl Fn(PadChange)) {
        let ranges: BTreeMap<u16, [i32; 2]> = device
            .get_absinfo()
            .into_iter()
            .flatten()
            .map(|(axis, info)| (axis.0, [info.minimum(), info.maximum()]))
            .collect();
        let layout = Layout::of(device.input_id().vendor(), &ranges);
        report(PadChange::Connected);
        while let Ok(events) = device.fetch_events() {
            let changes = events.filter_map(|event| match event.destructure() {
                EventSummary::Key(_, key, value) => {
                    Some(PadChange::Control(button(key, layout)?, f64::from(value != 0)))
                }
                EventSummary::AbsoluteAxis(_, code, value) => {
                    axis(code, value, *ranges.get(&code.0)?, layout)
                }
                _ => None,
            });
            changes.for_each(&report);
        }
        report(PadChange::Disconnected);
    }

    pub fn start(report: impl Fn(u64, PadChange) + Clone + Send + 'static) {
        std::thread::spawn(move || {
            // A device that is plugged in again is a new node, even under its old name.
            let mut opened = Vec::new();
            loop {
                for entry in std::fs::read_dir("/dev/input")
                    .into_iter()
                    .flatten()
                    .flatten()
                    .filter(|entry| entry.file_name().to_string_lossy().starts_with("event"))
                {
                    let Some(node) = entry
                        .metadata()
                        .ok()
                        .map(|metadata| metadata.ino())
                        .filter(|node| !opened.contains(node))
                    else {
                        continue;
                    };
                    let Ok(device) = Device::open(entry.path()) else { continue };
                    opened.push(node);
                    if device.supported_keys().is_some_and(|keys| keys.contains(Key::BTN_SOUTH)) {
                        let report = report.clone();
                        std::thread::spawn(move || read(device, |change| report(node, change)));
                    }
                }
                std::thread::sleep(Duration::from_secs(1));
            }
        });
    }

    #[cfg(test)]
    fn layout(vendor: u16, axes: &[Axis]) -> Layout {
        Layout::of(vendor, &axes.iter().map(|axis| (axis.0, [0, 1])).collect())
    }

    #[test]
    fn kernel_events_map_to_the_same_controls_on_either_make_of_pad() {
        let [xbox, sony] = [0x045e, 0x054c].map(|vendor| layout(vendor, &[Axis::ABS_RX, Axis::ABS_Z]));
        assert_eq!(
            [button(Key::BTN_NORTH, xbox), button(Key::BTN_WEST, sony), button(Key::BTN_NORTH, sony)],
            [Some("x"), Some("x"), Some("y")]
        );
        assert_eq!(axis(Axis::ABS_Y, -32768, [-32768, 32767], xbox), Some(PadChange::Axis("stick", 1, -1.0)));
        assert_eq!(axis(Axis::ABS_RX, 255, [0, 255], sony), Some(PadChange::Axis("aim", 0, 1.0)));
        assert_eq!(axis(Axis::ABS_HAT0X, 0, [-1, 1], xbox), Some(PadChange::Axis("dpad", 0, 0.0)));
        assert_eq!(axis(Axis::ABS_RZ, 250, [0, 1000], xbox), Some(PadChange::Control("right_trigger", 0.25)));
    }

    #[test]
    fn over_bluetooth_an_xbox_pads_right_stick_is_not_its_triggers() {
        let pad = layout(0x045e, &[Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_BRAKE, Axis::ABS_GAS]);
        assert_eq!(axis(Axis::ABS_Z, 32767, [0, 65534], pad), Some(PadChange::Axis("aim", 0, 0.0)));
        assert_eq!(axis(Axis::ABS_RZ, 0, [0, 65535], pad), Some(PadChange::Axis("aim", 1, -1.0)));
        assert_eq!(axis(Axis::ABS_BRAKE, 0, [0, 1023], pad), Some(PadChange::Control("left_trigger", 0.0)));
        assert_eq!(axis(Axis::ABS_GAS, 1023, [0, 1023], pad), Some(PadChange::Control("right_trigger", 1.0)));
    }
}

#[cfg(any(windows, target_os = "macos"))]
mod driver {
    use gilrs::{Axis, Button, EventType};

    use crate::session::PadChange;

    fn change(event: EventType) -> Option<PadChange> {
        #[rustfmt::skip]
        let buttons = [
            (Button::South, "a"), (Button::East, "b"), (Button::West, "x"), (Button::North, "y"),
            (Button::Select, "back"), (Button::Start, "start"),
            (Button::LeftTrigger, "left_shoulder"), (Button::RightTrigger, "right_shoulder"),
            (Button::LeftTrigger2, "left_trigger"), (Button::RightTrigger2, "right_trigger"),
            (Button::LeftThumb, "stick_click"), (Button::RightThumb, "aim_click"),
            (Button::DPadLeft, "dpad_left"), (Button::DPadRight, "dpad_right"),
            (Button::DPadUp, "dpad_up"), (Button::DPadDown, "dpad_down"),
        ];
        Some(match event {
            EventType::Connected => PadChange::Connected,
            EventType::Disconnected => PadChange::Disconnected,
            EventType::ButtonChanged(button, amount, _) => {
                PadChange::Control(buttons.iter().find(|(known, _)| *known == button)?.1, amount.into())
            }
            EventType::AxisChanged(Axis::LeftStickX, value, _) => PadChange::Axis("stick", 0, value.into()),
            EventType::AxisChanged(Axis::LeftStickY, value, _) => {
                PadChange::Axis("stick", 1, (-value).into())
            }
            EventType::AxisChanged(Axis::RightStickX, value, _) => PadChange::Axis("aim", 0, value.into()),
            EventType::AxisChanged(Axis::RightStickY, value, _) => PadChange::Axis("aim", 1, (-value).into()),
            _ => return None,
        })
    }

    pub fn start(report: impl Fn(u64, PadChange) + Clone + Send + 'static) {
        std::thread::spawn(move || {
            let Ok(mut gilrs) = gilrs::Gilrs::new() else { return };
            gilrs.gamepads().for_each(|(id, _)| report(usize::from(id) as u64, PadChange::Connected));
            loop {
                let event =
                    gilrs.next_event_blocking(None).and_then(|event| Some((event.id, change(event.event)?)));
                if let Some((id, change)) = event {
                    report(usize::from(id) as u64, change);
                }
            }
        });
    }
}

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
mod driver {
    pub fn start(_: impl Fn(u64, crate::session::PadChange)) {}
}
