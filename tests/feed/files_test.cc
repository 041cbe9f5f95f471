#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>

#include "feed/file_feed.h"
#include "ingest/decoder.h"
#include "support/temporary_directory.h"

namespace groundswell::feed {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// By one of the library's filters, or as a zip or a tar of so many copies.
std::string Packed(std::string_view content, const std::string& how, int files = 1) {
  std::string packed(files * content.size() + 4096, '\0');
  std::size_t size = 0;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const bool holds_files = how == "zip" || how == "ustar";
  archive_write_set_format_by_name(writer.get(), holds_files ? how.c_str() : "raw");
  if (!holds_files) archive_write_add_filter_by_name(writer.get(), how.c_str());
  archive_write_open_memory(writer.get(), packed.data(), packed.size(), &size);
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  for (int file = 0; file < files; ++file) {
    archive_entry_set_pathname(entry.get(), std::to_string(file).c_str());
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_write_header(writer.get(), entry.get());
    archive_write_data(writer.get(), content.data(), content.size());
  }
  CHECK(archive_write_close(writer.get()) == ARCHIVE_OK);
  return packed.substr(0, size);
}

std::string Lines(int count) {
  std::string lines;
  for (int i = 0; i < count; ++i) lines += fmt::format("post {}\n", i);
  return lines;
}

class Files : public testing::Test {
 protected:
  [[nodiscard]] InputFile Write(const std::string& name, std::string_view bytes) const {
    std::ofstream(directory + "/" + name, std::ios::binary) << bytes;
    return {directory + "/" + name, name};
  }

  // The texts, and for a rejection its place and reason; an error comes last.
  static std::vector<std::string> Read(const std::vector<InputFile>& files) {
    FileFeed feed(files, {});
    std::vector<std::string> texts;
    while (true) {
      auto raw = feed.Next();
      if (!raw.ok()) texts.push_back(raw.error().message);
      if (!raw.ok() || !raw.value()) return texts;
      const RecordBatch batch = ingest::Decode(*std::move(raw).value());
      for (const Record& record : batch.records) {
        texts.push_back((IsRejection(record.fate) ? feed.Describe(record.offset) + ": " : "")
                            .append(record.post.text)
                            .append(record.parsed().reason));
      }
    }
  }

  testing_support::TemporaryDirectory temporary;
  std::string directory = temporary.path();
};

TEST_F(Files, EachHasItsOwnLayoutAndNumbers) {
  EXPECT_THAT(Read({Write("a.jsonl", "{\"text\":\"a\"}\n\nnull"), Write("empty", ""),
                    Write("b.json", R"([{"text":"b"},7])"),
                    Write("c.CSV.gz", Packed("text,id\nc,1\n,2\n", "gzip"))}),
              ElementsAre("a", HasSubstr("a.jsonl line 3: "), "b", HasSubstr("b.json item 2: "),
                          "c", HasSubstr("c.CSV.gz line 3: ")));
  EXPECT_THAT(Read({{directory + "/none", "none"}}),
              ElementsAre("none: No such file or directory"));
}

TEST_F(Files, CompressionChangesNothing) {
  const std::string lines = Lines(30'000);
  const auto plain = Read({Write("plain", lines)});
  ASSERT_EQ(plain.size(), 30'000);
  for (const char* how : {"gzip", "zstd", "bzip2", "xz", "lz4", "zip"}) {
    EXPECT_TRUE(Read({Write(how, Packed(lines, how))}) == plain) << how;
  }
}

TEST_F(Files, JoinedStreamsAreReadToTheEnd) {
  for (const char* how : {"gzip", "zstd", "bzip2", "xz", "lz4"}) {
    EXPECT_THAT(Read({Write(how, Packed("a\n", how) + Packed("b\n", how))}), ElementsAre("a", "b"))
        << how;
  }
}

TEST_F(Files, AnArchiveIsReadWhole) {
  const std::string tar = Packed(Packed("text,id\na,1\n,2\n", "gzip"), "ustar", 2);
  for (const std::string& bytes :
       {tar, Packed(tar, "gzip"), Packed(tar, "xz"), Packed(tar, "zip")}) {
    EXPECT_THAT(Read({Write("all", bytes), Write("next", "b\n")}),
                ElementsAre("a", HasSubstr("all/0 line 3"), "a", HasSubstr("all/1 line 3"), "b"));
  }
  EXPECT_THAT(Read({Write("zip", Packed("a\n", "zip", 2))}), ElementsAre("a", "a"));
}

TEST_F(Files, ParquetIsRefusedByName) {
  EXPECT_THAT(Read({Write("posts", "PAR1\x15\0text"s)}), ElementsAre(HasSubstr("it is Parquet")));
}

TEST_F(Files, ZstdMayHaveAWindowOfTwoGibibytes) {
  EXPECT_THAT(Read({Write("dump.zst",
                          "\x28\xb5\x2f\xfd\x00\xa8\x11\x00\x00"
                          "a\n"s)}),
              ElementsAre("a"));
}

TEST_F(Files, ACutGzipKeepsTheWholeLinesBeforeAndTheFilesAfter) {
  const std::string packed = Packed(Lines(1000), "gzip");
  const auto texts =
      Read({Write("cut.gz", packed.substr(0, packed.size() / 2)), Write("next", "last\n")});
  ASSERT_GT(texts.size(), 300);
  for (std::size_t i = 0; i + 2 < texts.size(); ++i) ASSERT_EQ(texts[i], fmt::format("post {}", i));
  EXPECT_THAT(
      texts[texts.size() - 2],
      HasSubstr(fmt::format("cut.gz line {}: the compressed data is cut short", texts.size() - 1)));
  EXPECT_EQ(texts.back(), "last");
}

TEST_F(Files, ACutIsReportedInEveryFormat) {
  for (const char* how : {"gzip", "zstd", "bzip2", "xz", "lz4", "zip"}) {
    const std::string packed = Packed(Lines(1000), how);
    const auto texts = Read({Write(how, packed.substr(0, std::min(packed.size() / 2, 200UL)))});
    ASSERT_FALSE(texts.empty()) << how;
    EXPECT_THAT(texts.back(), HasSubstr("cut short")) << how;
  }
}

}  // namespace
}  // namespace groundswell::feed
