//! Streams and files, through hurray-io.

use hurray_core::composite::MAX_COMPOSITE_DEPTH;
use hurray_core::{LayoutDescriptor, TensorDescriptor};
use hurray_io::file::{FileCompositeNode, FileItem, FileReader, FileWriter};
use hurray_io::stream::{CompositeNode, StreamItem, StreamReader, StreamReaderOptions, StreamWriter};
use serde_json::{json, Value};
use tokio::io::{AsyncRead, AsyncSeek};

use crate::from_json::{self, items};
use crate::{to_json, validators, Answer};

fn spelled(descriptor: &TensorDescriptor, buffers: &[impl AsRef<[u8]>]) -> Answer {
    validators::validate(descriptor)?;
    validators::validate_contents(descriptor, buffers)?;
    Ok(
        json!({"descriptor": to_json::descriptor(descriptor)?, "buffers": buffers.iter().map(hex::encode).collect::<Vec<_>>()}),
    )
}

fn list_stream_item(item: &StreamItem, tensors: &mut Vec<Value>) -> Answer<()> {
    match item {
        StreamItem::Tensor(tensor) => tensors.push(spelled(&tensor.descriptor, &tensor.buffers)?),
        StreamItem::Composite(composite) => {
            tensors.push(spelled(&composite.head, &[[]; 0])?);
            composite.members.iter().try_for_each(|member| list_stream_item(member, tensors))?;
        }
    }
    Ok(())
}

pub async fn read_stream(source: impl AsyncRead + Unpin, max_buffer_bytes: u64) -> Answer {
    // The defaults trust any size, and nest deeper than the spec allows.
    let options =
        StreamReaderOptions { max_buffer_bytes, max_composite_depth: MAX_COMPOSITE_DEPTH.into(), ..Default::default() };
    let (mut reader, mut tensors) = (StreamReader::with_options(source, options), vec![]);
    while let Some(item) = reader.next_item().await? {
        list_stream_item(&item, &mut tensors)?;
    }
    Ok(json!({"tensors": tensors}))
}

fn name_of(item: &FileItem) -> &str {
    match item {
        FileItem::Tensor(tensor) => &tensor.name,
        FileItem::Composite(composite) => &composite.name,
    }
}

pub async fn read_file(source: impl AsyncRead + AsyncSeek + Unpin) -> Answer {
    let mut reader = FileReader::open(source).await?.with_max_composite_depth(MAX_COMPOSITE_DEPTH.into());
    let mut tensors = vec![];
    for name in reader.tensor_names().map(String::from).collect::<Vec<_>>() {
        let tensor = reader.read_tensor(&name).await?;
        let mut entry = spelled(&tensor.descriptor, &tensor.buffers)?;
        if tensor.descriptor.layout.is_virtual() {
            entry["members"] = reader.read_composite(&name).await?.members.iter().map(name_of).collect();
        }
        entry["name"] = name.into();
        tensors.push(entry);
    }
    let metadata = reader.kv().iter().map(|(key, value)| json!({"key": key, "value": to_json::metadata_value(value)}));
    Ok(json!({"tensors": tensors, "metadata": metadata.collect::<Vec<_>>()}))
}

/// A tensor to write. The writers borrow whole trees of slices, so these few bytes are leaked to outlive them.
struct Given {
    name: &'static str,
    descriptor: TensorDescriptor,
    buffers: &'static [&'static [u8]],
    members: Vec<Given>,
}

fn take<'a>(listed: &mut impl Iterator<Item = &'a Value>, count: usize) -> Answer<Vec<Given>> {
    let mut taken = vec![];
    while let Some(fields) = (taken.len() < count).then(|| listed.next()).flatten() {
        let descriptor = from_json::descriptor(&fields["descriptor"])?;
        let members = match &descriptor.layout {
            LayoutDescriptor::Composite(head) => take(listed, head.member_count as usize)?,
            _ => vec![],
        };
        let buffers =
            items(&fields["buffers"]).map(|buffer| &*from_json::bytes(buffer).leak()).collect::<Vec<_>>().leak();
        taken.push(Given {
            name: fields["name"].as_str().unwrap_or_default().to_owned().leak(),
            descriptor,
            buffers,
            members,
        });
    }
    Ok(taken)
}

fn stream_node(given: &'static Given) -> CompositeNode<'static> {
    if given.descriptor.layout.is_virtual() {
        CompositeNode::Composite {
            head: &given.descriptor,
            members: given.members.iter().map(stream_node).collect::<Vec<_>>().leak(),
        }
    } else {
        CompositeNode::Tensor { descriptor: &given.descriptor, buffers: given.buffers }
    }
}

fn file_node(given: &'static Given) -> FileCompositeNode<'static> {
    let (name, descriptor) = (given.name, &given.descriptor);
    if descriptor.layout.is_virtual() {
        FileCompositeNode::Composite {
            name,
            head: descriptor,
            members: given.members.iter().map(file_node).collect::<Vec<_>>().leak(),
        }
    } else {
        FileCompositeNode::Tensor { name, descriptor, buffers: given.buffers }
    }
}

pub async fn write_stream(request: &Value) -> Answer<Vec<u8>> {
    let mut writer = StreamWriter::new(vec![]);
    for given in &*take(&mut items(&request["tensors"]), usize::MAX)?.leak() {
        match stream_node(given) {
            CompositeNode::Tensor { descriptor, buffers } => writer.write_tensor(descriptor, buffers).await?,
            CompositeNode::Composite { head, members } => writer.write_composite(head, members).await?,
        }
    }
    Ok(writer.finish().await?)
}

pub async fn write_file(request: &Value) -> Answer<Vec<u8>> {
    let mut writer = FileWriter::new(vec![]).await?;
    for given in &*take(&mut items(&request["tensors"]), usize::MAX)?.leak() {
        match file_node(given) {
            FileCompositeNode::Tensor { name, descriptor, buffers } => {
                writer.write_tensor(name, descriptor, buffers).await?
            }
            FileCompositeNode::Composite { name, head, members } => writer.write_composite(name, head, members).await?,
        }
    }
    let metadata = items(&request["metadata"])
        .map(|entry| (entry["key"].as_str().unwrap().into(), from_json::metadata_value(&entry["value"])));
    Ok(writer.finish(metadata.collect()).await?)
}
