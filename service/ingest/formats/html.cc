#include "ingest/formats/html.h"

#include <absl/strings/str_replace.h>
#include <libxml/HTMLparser.h>

#include <algorithm>
#include <memory>

#include "core/check.h"

namespace groundswell::ingest {
namespace {

// The parser searches all the open tags for each end tag.
constexpr int kMostOpenTags = 256;

// The parser's events go straight into the text, as a tree would cost more than the parsing.
htmlParserCtxt* ParserOf(void* context) { return static_cast<htmlParserCtxt*>(context); }
std::string& TextOf(void* context) {
  return *static_cast<std::string*>(ParserOf(context)->_private);
}

void OnText(void* context, const xmlChar* bytes, int size) {
  TextOf(context).append(reinterpret_cast<const char*>(bytes), size);
}

void OnTag(void* context, const xmlChar* name) {
  std::string& text = TextOf(context);
  if (text.empty() || text.back() == '\n') return;
  const htmlElemDesc* const tag = htmlTagLookup(name);
  if (tag != nullptr && (tag->isinline == 0 || tag->name == std::string_view("br"))) text += '\n';
}

void OnStartTag(void* context, const xmlChar* name, const xmlChar** /*attributes*/) {
  if (ParserOf(context)->nameNr > kMostOpenTags) xmlStopParser(ParserOf(context));
  OnTag(context, name);
}

void OnScript(void* /*context*/, const xmlChar* /*bytes*/, int /*size*/) {}

}  // namespace

std::string HtmlToText(std::string_view html) {
  [[maybe_unused]] static const bool initialised = (xmlInitParser(), true);
  // A new one each time, since a parser keeps every name that it has met.
  const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> parser(htmlNewParserCtxt(),
                                                                          htmlFreeParserCtxt);
  CHECK(parser != nullptr);
  std::string text;
  text.reserve(html.size());
  parser->_private = &text;
  *parser->sax = {.startElement = OnStartTag,
                  .endElement = OnTag,
                  .characters = OnText,
                  .ignorableWhitespace = OnText,
                  .cdataBlock = OnScript};
  // Inside a paragraph, the parser keeps the spaces between tags. It would stop at a zero byte.
  std::string page = std::string("<p>").append(html);
  std::ranges::replace(page, '\0', ' ');
  htmlCtxtReadMemory(parser.get(), page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                     HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                         HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC);
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

void UnescapeMarkup(std::string& text) {
  if (text.find('&') == std::string::npos) return;
  absl::StrReplaceAll({{"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}}, &text);
}

}  // namespace groundswell::ingest
