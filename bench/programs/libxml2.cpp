// Validates one message from memory many times, and prints the microseconds that one run takes.
#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>
#include <libxml/xmlschemas.h>

int main(int count, char **arguments) {
    if (count != 3) return 2;
    xmlSchemaPtr schema = xmlSchemaParse(xmlSchemaNewParserCtxt(arguments[1]));
    if (!schema) return 1;
    xmlSchemaValidCtxtPtr context = xmlSchemaNewValidCtxt(schema);
    std::ifstream file(arguments[2], std::ios::binary);
    std::string text(std::istreambuf_iterator<char>(file), {});

    const int repeats = 2000;
    auto start = std::chrono::steady_clock::now();
    for (int run = 0; run < repeats; run++) {
        auto input = xmlParserInputBufferCreateMem(text.data(), text.size(), XML_CHAR_ENCODING_NONE);
        if (xmlSchemaValidateStream(context, input, XML_CHAR_ENCODING_NONE, nullptr, nullptr)) return 1;
    }
    std::chrono::duration<double, std::micro> spent = std::chrono::steady_clock::now() - start;
    std::cout << "libxml2 " << spent.count() / repeats << "\n";
}
