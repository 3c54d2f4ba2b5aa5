# The adapter protocol's messages. `make generate` adds the grammar's structures under $defs.
$schema: https://json-schema.org/draft/2020-12/schema
$id: protocol.schema.json
title: Hurray adapter protocol, version 1
description: One line that the runner or an adapter prints.
oneOf: [{$ref: '#/$defs/request'}, {$ref: '#/$defs/reply'}]
$defs:
  request:
    allOf: [{$ref: '#/$defs/operation'}]
    properties: {seq: &count {$ref: '#/$defs/u8'}}
    required: [seq]

  reply:
    description: The shape of `ok` is the definition named after the operation, such as `quant.decode.ok`.
    type: object
    properties:
      seq: *count
      error: {type: string, description: 'The input is refused. An error code of the suite, or any other text.'}
      unsupported: {type: string, description: The port lacks this feature.}
      bug: {type: string, description: The port met an internal error.}
      message: {type: string}
    required: [seq]
    oneOf: [{required: [ok]}, {required: [error]}, {required: [unsupported]}, {required: [bug]}]

  operation:
    description: A request without its `seq`, as a vector holds it.
    type: object
    required: [op]
    oneOf:
      - properties: {op: {const: hello}, protocol: {const: '1'}}
        required: [protocol]
      - properties:
          op: {enum: [quant.decode, tensor.decode, tensor.buffer_size, composite.elements, stream.read, file.read]}
          hex: &hex {$ref: '#/$defs/bytes'}
        required: [hex]
      - properties: {op: {const: quant.encode}, descriptor: &quantization {$ref: '#/$defs/quantization_descriptor'}}
        required: [descriptor]
      - properties: {op: {const: tensor.encode}, descriptor: &descriptor {$ref: '#/$defs/tensor_descriptor'}}
        required: [descriptor]
      - properties:
          op: {enum: [tensor.elements, tensor.values]}
          hex: *hex
          buffers: &buffers {type: array, items: *hex}
          lengths: &lengths {type: array, items: *count, description: 'For a paged tensor, the tokens in each sequence.'}
        required: [hex, buffers]
      - properties: {op: {const: tensor.pack}, hex: *hex, elements: *hex, lengths: *lengths, scales: *hex, zero_points: *hex}
        required: [hex, elements]
      - properties:
          op: {const: tensor.quantize}
          scheme_tag: &tag {$ref: '#/$defs/u1'}
          element_type: *tag
          scale_type: *tag
          shape: {type: array, items: *count}
          axis: *count
          block_size: *count
          symmetric: {type: boolean}
          values: *hex
        required: [scheme_tag, element_type, scale_type, shape, symmetric, values]
      - properties: {op: {const: stream.write}, tensors: &tensors {type: array, items: {$ref: '#/$defs/tensor'}}}
        required: [tensors]
      - properties:
          op: {const: file.write}
          tensors: &named_tensors
            type: array
            items:
              allOf: [{$ref: '#/$defs/tensor'}]
              properties:
                name: {type: string}
                members: {type: array, items: {type: string}, description: 'For a head, its direct members in order.'}
              required: [name]
          metadata: &metadata {type: array, items: {$ref: '#/$defs/metadata_entry'}}
        required: [tensors, metadata]
      - properties:
          op: {const: file.fetch}
          path: &path {type: string, description: An absolute path.}
          name: {type: string}
          want: {enum: [elements, values]}
          out: *path
          lengths: *lengths
        required: [path, name, want, out]
      - properties: {op: {const: file.copy}, path: *path, out: *path}
        required: [path, out]
      - properties: {op: {const: stream.pipe}, path: *path}
        required: [path]

  tensor:
    type: object
    properties: {descriptor: *descriptor, buffers: *buffers}
    required: [descriptor, buffers]

  hello.ok:
    type: object
    properties:
      name: {type: string}
      version: {type: string}
      profiles: &names {type: array, items: {type: string}}
      features: *names
      operations: {type: array, items: {type: string}, description: The operations on offer. All if left out.}
      grammar_only: {type: boolean, description: The port checks only the rules that the grammar states. It earns no profile.}
    required: [name, version, profiles, features]
  quant.decode.ok: {type: object, properties: {descriptor: *quantization, consumed: *count}, required: [descriptor, consumed]}
  quant.encode.ok: *hex
  tensor.decode.ok: {type: object, properties: {descriptor: *descriptor, consumed: *count}, required: [descriptor, consumed]}
  tensor.encode.ok: *hex
  tensor.buffer_size.ok: *count
  tensor.elements.ok: *hex
  tensor.values.ok: *hex
  tensor.pack.ok: *buffers
  tensor.quantize.ok:
    type: object
    properties: {elements: *hex, scales: *hex, zero_points: *hex}
    required: [elements, scales, zero_points]
  composite.elements.ok: *hex
  stream.read.ok: &stream {type: object, properties: {tensors: *tensors}, required: [tensors]}
  stream.write.ok: *hex
  file.read.ok: {type: object, properties: {tensors: *named_tensors, metadata: *metadata}, required: [tensors, metadata]}
  file.write.ok: *hex
  file.fetch.ok: {type: object, properties: {descriptor: *descriptor}, required: [descriptor]}
  file.copy.ok: {type: object}
  stream.pipe.ok: *stream
