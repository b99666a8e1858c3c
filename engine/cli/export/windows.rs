//! A game as a Windows program. It goes in the resources, beside its icon and title, so that the program can still
//! be signed.

use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, RT_GROUP_ICON, RT_RCDATA,
    VS_FILE_DESCRIPTION, VS_PRODUCT_NAME,
};
use editpe::types::VersionU16;
use editpe::{
    Image, ResourceData, ResourceDirectory, ResourceEntry, ResourceEntryName, ResourceError, ResourceTable,
    ToIcon, VersionInfo, VersionStringTable,
};

use super::runtime::contains;
use crate::fault::{Fault, Result, printable};
use crate::platform::{Icon, SECTION, report_to_stderr};
use crate::script::Game;

/// Sharp at any scale of screen; and, whatever the program is called, never taken for an installer.
const MANIFEST: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <application xmlns="urn:schemas-microsoft-com:asm.v3">
    <windowsSettings>
      <dpiAware xmlns="http://schemas.microsoft.com/SMI/2005/WindowsSettings">true/pm</dpiAware>
      <dpiAwareness xmlns="http://schemas.microsoft.com/SMI/2016/WindowsSettings">PerMonitorV2, PerMonitor</dpiAwareness>
    </windowsSettings>
  </application>
  <trustInfo xmlns="urn:schemas-microsoft-com:asm.v3">
    <security><requestedPrivileges><requestedExecutionLevel level="asInvoker"/></requestedPrivileges></security>
  </trustInfo>
</assembly>
"#;

fn unusable(error: impl std::fmt::Debug) -> Fault {
    Fault::new(format!("the game cannot be put in this runtime: {error:?}"))
}

pub fn has_game(program: &[u8]) -> Result<bool> {
    let image = Image::parse(program).map_err(unusable)?;
    if image
        .section_table()
        .iter()
        .any(|part| part.pointer_to_raw_data + part.size_of_raw_data > program.len() as u32)
    {
        return Err(Fault::new("the file is cut short"));
    }
    let data =
        image.resource_directory().and_then(|all| all.root().get(ResourceEntryName::ID(RT_RCDATA.into())));
    Ok(data
        .and_then(ResourceEntry::as_table)
        .is_some_and(|data| data.get(ResourceEntryName::from_string(SECTION)).is_some()))
}

pub fn with_game(runtime: &[u8], game: &Game, packed: Vec<u8>) -> Result<Vec<u8>> {
    // Spelt out, the name would be found in every runtime.
    if contains(runtime, std::hint::black_box("vcruntime140").to_uppercase().as_bytes()) {
        let fault = Fault::new("the runtime needs Visual C++'s libraries, which players may not have");
        report_to_stderr(
            &fault.help("take a release's rhaster.exe, or build it in a checkout of Rhaster").warning(),
        );
    }
    let runtime = without_signature(runtime);
    let mut image = Image::parse(&runtime[..]).map_err(unusable)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    add_resources(&mut resources, game, packed).map_err(unusable)?;
    image.set_resource_directory(resources).map_err(unusable)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);

    // MinGW leaves symbols after the sections, and they have moved.
    let mut program = image.data().to_vec();
    let place = number_at(&program, HEADER_PLACE) + 12;
    if let symbols @ 1.. = number_at(&program, place) {
        let moved = (symbols + program.len() - runtime.len()) as u32;
        program[place..place + 4].copy_from_slice(&moved.to_le_bytes());
    }
    Ok(program)
}

/// Where a program says where its header is.
const HEADER_PLACE: usize = 0x3c;

fn number_at(program: &[u8], place: usize) -> usize {
    u32::from_le_bytes([0, 1, 2, 3].map(|byte| program[place + byte])) as usize
}

/// The runtime's own would no longer be true, and would be in the way of the game's.
fn without_signature(runtime: &[u8]) -> Vec<u8> {
    let optional_header = number_at(runtime, HEADER_PLACE) + 24;
    let is_64_bit = runtime[optional_header + 1] == 2;
    let entry = optional_header + if is_64_bit { 144 } else { 128 };
    let mut unsigned = runtime.to_vec();
    if let start @ 1.. = number_at(runtime, entry) {
        unsigned.truncate(start);
        unsigned[entry..entry + 8].fill(0);
    }
    unsigned
}

/// editpe puts each resource right after the last, and Windows wants them aligned.
fn padded(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    bytes
}

fn add_resources(
    resources: &mut ResourceDirectory,
    game: &Game,
    packed: Vec<u8>,
) -> Result<(), ResourceError> {
    resources.set_manifest(MANIFEST)?;
    if let Some(icon) = &game.icon {
        resources.set_main_icon(Sizes(Icon(icon.clone())))?;
        // editpe's name for it would put what follows out of line.
        let groups = resources.root_mut().get_mut(ResourceEntryName::ID(RT_GROUP_ICON.into()));
        if let Some(groups) = groups.and_then(ResourceEntry::as_table_mut)
            && let Some(group) = groups.remove(ResourceEntryName::from_string("MAINICON"))
        {
            groups.insert(ResourceEntryName::ID(1), group);
        }
    }

    let title = String::from_iter(printable(game.title()).chars().take(100));
    let strings = VersionStringTable {
        key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
        strings: [VS_FILE_DESCRIPTION, VS_PRODUCT_NAME]
            .map(|key| (key.into(), title.clone()))
            .into_iter()
            .collect(),
    };
    let vars = vec![VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US }];
    resources.set_version_info(&VersionInfo { strings: vec![strings], vars, ..VersionInfo::default() })?;

    let mut data = ResourceData::default();
    data.set_data(padded(packed));
    let mut by_language = ResourceTable::default();
    by_language.insert(ResourceEntryName::ID(0), ResourceEntry::Data(data));
    let kind = ResourceEntryName::ID(RT_RCDATA.into());
    let mut by_name =
        resources.root().get(&kind).and_then(ResourceEntry::as_table).cloned().unwrap_or_default();
    by_name.insert(ResourceEntryName::from_string(SECTION), ResourceEntry::Table(by_language));
    resources.root_mut().insert(kind, ResourceEntry::Table(by_name));
    Ok(())
}

struct Sizes(Icon);

impl ToIcon for Sizes {
    /// Each is its entry in the icon's directory, in which a side of 0 is 256, and then a PNG file.
    fn icons(&self) -> Result<Vec<Vec<u8>>, ResourceError> {
        let icon = |side: u32| {
            let entry = [side as u8, side as u8, 0, 0, 1, 0, 32, 0, 0, 0, 0, 0, 0, 0];
            [&entry[..], &padded(self.0.png(side))].concat()
        };
        // Seven make the directory itself a multiple of eight bytes.
        Ok([256, 128, 64, 48, 32, 24, 16].map(icon).into())
    }
}
