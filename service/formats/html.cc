#include "formats/html.h"

#include <libxml/HTMLparser.h>

#include <memory>

namespace groundswell::formats {
namespace {

std::string_view View(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

// The parser bounds the depth of the tree.
void AppendText(const xmlNode* node, std::string& text) {
  for (; node != nullptr; node = node->next) {
    if (node->type == XML_TEXT_NODE) text += View(node->content);
    if (node->type != XML_ELEMENT_NODE) continue;
    const htmlElemDesc* const tag = htmlTagLookup(node->name);
    const bool breaks = View(node->name) == "br" || (tag != nullptr && tag->isinline == 0);
    const auto end_line = [&] {
      if (breaks && !text.empty() && text.back() != '\n') text += '\n';
    };
    end_line();
    AppendText(node->children, text);
    end_line();
  }
}

}  // namespace

std::string HtmlToText(std::string_view html) {
  [[maybe_unused]] static const bool initialised = (xmlInitParser(), true);
  // Inside a paragraph, the parser keeps the spaces between tags.
  const std::string page = std::string("<p>").append(html);
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      htmlReadMemory(page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                     HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                         HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC),
      xmlFreeDoc);
  std::string text;
  if (document) AppendText(document->children, text);
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace groundswell::formats
