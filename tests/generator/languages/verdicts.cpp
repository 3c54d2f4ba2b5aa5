// For each line "TYPE HEX", prints where the parser stopped, or what it refused.
#include <iostream>

#include "hurray.h"
#include "kaitai/exceptions.h"

static std::string verdict(const std::string& type, const std::string& hex) {
    std::string data;
    for (size_t at = 0; at < hex.size(); at += 2) data += char(std::stoi(hex.substr(at, 2), nullptr, 16));
    kaitai::kstream stream(data);
    try {
        if (type == "root") hurray_t parsed(&stream);
        if (type == "quantization_descriptor") hurray_t::quantization_descriptor_t parsed(&stream);
        if (type == "tensor_descriptor") hurray_t::tensor_descriptor_t parsed(&stream);
        return std::to_string(stream.pos());
    } catch (const kaitai::validation_failed_error& error) {
        std::string message = error.what();
        return message.substr(0, message.find(':'));
    } catch (const std::ios_base::failure&) {
        return "end";
    }
}

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        size_t space = line.find(' ');
        std::cout << verdict(line.substr(0, space), line.substr(space + 1)) << "\n";
    }
}
