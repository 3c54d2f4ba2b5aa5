//! Paths and pipes, through hurray-io.

use hurray_io::file::FileReader;
use serde_json::{json, Value};
use tokio::fs::File;

use crate::{containers, elements, to_json, Answer};

const MAX_PIPED_BUFFER: u64 = 1 << 30;

async fn open(request: &Value) -> Answer<File> {
    Ok(File::open(request["path"].as_str().unwrap()).await?)
}

pub async fn fetch(request: &Value) -> Answer {
    let tensor = FileReader::open(open(request).await?).await?.read_tensor(request["name"].as_str().unwrap()).await?;
    if tensor.descriptor.layout.is_virtual() {
        return Err("the crates do not merge composites".into());
    }
    let buffers: Vec<_> = tensor.buffers.iter().map(|buffer| buffer.to_vec()).collect();
    std::fs::write(request["out"].as_str().unwrap(), elements::list(&tensor.descriptor, &buffers, request)?)?;
    Ok(json!({"descriptor": to_json::descriptor(&tensor.descriptor)?}))
}

pub async fn copy(request: &Value) -> Answer {
    let mut contents = containers::read_file(open(request).await?).await?;
    contents["tensors"] = in_write_order(contents["tensors"].as_array().unwrap()).into();
    std::fs::write(request["out"].as_str().unwrap(), containers::write_file(&contents).await?)?;
    Ok(json!({}))
}

/// The reader lists tensors in the order of the index, where a head need not come before its members.
fn in_write_order(tensors: &[Value]) -> Vec<Value> {
    fn add(tensor: &Value, tensors: &[Value], ordered: &mut Vec<Value>) {
        ordered.push(tensor.clone());
        for name in tensor["members"].as_array().into_iter().flatten() {
            add(tensors.iter().find(|member| &member["name"] == name).unwrap(), tensors, ordered);
        }
    }
    let members: Vec<_> = tensors.iter().filter_map(|tensor| tensor["members"].as_array()).flatten().collect();
    let mut ordered = vec![];
    for tensor in tensors.iter().filter(|tensor| !members.contains(&&tensor["name"])) {
        add(tensor, tensors, &mut ordered);
    }
    ordered
}

pub async fn read_pipe(request: &Value) -> Answer {
    containers::read_stream(open(request).await?, MAX_PIPED_BUFFER).await
}
