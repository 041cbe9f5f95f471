#include "ingest/exports.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace groundswell::ingest {
namespace {

using enum Field;

std::vector<Export> MakeExports() {
  // clang-format off
  return {
    // Telegram Desktop
    {.signs = {"date_unixtime"},
     .fields = {{kTime, {"date_unixtime"}}, {kAltText, {"poll.question"}}, {kAuthor, {"from_id"}}, {kHandle, {"from"}}},
     .notices = {"type", {"service"}}, .may_be_wordless = true},
    // Telegram: Telethon
    {.signs = {"peer_id"},
     .fields = {{kChannel, {"peer_id.channel_id", "peer_id.chat_id", "peer_id.user_id"}},
                {kAuthor, {"from_id.user_id", "from_id.channel_id", "from_id", "sender_id", "peer_id.channel_id"}},
                {kReplyTo, {"reply_to.reply_to_msg_id"}},
                {kCard, {"media.webpage.title"}}, {kCardText, {"media.webpage.description"}}},
     .notices = {"_", {"MessageService"}}, .may_be_wordless = true},
    // Telegram: the Bot API, Pyrogram
    {.signs = {"chat.id"},
     .fields = {{kText, {"text", "caption"}}, {kChannel, {"chat.id"}},
                {kAuthor, {"from.id", "from_user.id", "sender_chat.id", "chat.id"}},
                {kHandle, {"from.username", "from_user.username", "sender_chat.username"}},
                {kReplyTo, {"reply_to_message.message_id"}}},
     .may_be_wordless = true},
    // YouTube's API: a thread, a comment, a message in a live chat, a video
    {.signs = {"snippet.topLevelComment.id"},
     .fields = {{kText, {"snippet.topLevelComment.snippet.textOriginal", "snippet.topLevelComment.snippet.textDisplay"}},
                {kTime, {"snippet.topLevelComment.snippet.publishedAt"}},
                {kAuthor, {"snippet.topLevelComment.snippet.authorChannelId.value"}},
                {kHandle, {"snippet.topLevelComment.snippet.authorDisplayName"}}},
     .more_posts = "replies.comments"},
    {.signs = {"snippet.authorDisplayName"},
     .fields = {{kText, {"snippet.textOriginal", "snippet.textDisplay"}}, {kTime, {"snippet.publishedAt"}},
                {kAuthor, {"snippet.authorChannelId.value"}}, {kHandle, {"snippet.authorDisplayName"}},
                {kReplyTo, {"snippet.parentId"}}}},
    {.signs = {"snippet.displayMessage"},
     .fields = {{kText, {"snippet.displayMessage"}}, {kTime, {"snippet.publishedAt"}},
                {kAuthor, {"snippet.authorChannelId"}}, {kHandle, {"authorDetails.displayName"}}}},
    {.signs = {"snippet.title", "snippet.channelId"},
     .fields = {{kId, {"id.videoId"}}, {kText, {"snippet.title"}}, {kMoreText, {"snippet.description"}},
                {kTime, {"snippet.publishedAt"}}, {kAuthor, {"snippet.channelId"}}, {kHandle, {"snippet.channelTitle"}}}},
    // yt-dlp: a video, one of its comments, a message in its live chat
    {.signs = {"comments.0.author_id", "title"}, .more_posts = "comments", .is_page = true},
    {.signs = {"parent", "author_id", "author"},
     .fields = {{kAuthor, {"author_id"}}, {kHandle, {"author"}}, {kReplyTo, {"parent"}}}},
    {.signs = {"replayChatItemAction"}, .root = "replayChatItemAction.actions.0.addChatItemAction.item.liveChatTextMessageRenderer",
     .fields = {{kText, {"message.runs"}}, {kTime, {"timestampUsec"}}, {kAuthor, {"authorExternalChannelId"}},
                {kHandle, {"authorName.simpleText"}}},
     .may_be_wordless = true},
    // youtube-comment-downloader
    {.signs = {"time_parsed", "cid"},
     .fields = {{kId, {"cid"}}, {kTime, {"time_parsed"}}, {kAuthor, {"channel"}}, {kHandle, {"author"}}}},
    // Bluesky's search, as a table
    {.signs = {"record.text", "author.did"},
     .fields = {{kId, {"uri"}}, {kText, {"record.text"}}, {kTime, {"indexedAt", "record.createdAt"}},
                {kAuthor, {"author.did"}}, {kHandle, {"author.handle"}}, {kReplyTo, {"record.reply.parent.uri"}}}},
    // Meta Content Library
    {.signs = {"creation_time"},
     .fields = {{kAuthor, {"post_owner.id", "owner.id", "post_owner.data.id"}},
                {kHandle, {"post_owner.username", "post_owner.name", "owner.username", "owner.name"}},
                {kCard, {"link_attachment.name"}}, {kCardText, {"link_attachment.description"}}}},
    // Meta's Graph API
    {.signs = {"from.id", "created_time"}, .fields = {{kAuthor, {"from.id"}}, {kHandle, {"from.name"}}}},
    // CrowdTangle: its CSV, and its API
    {.signs = {"Post Created"},
     .fields = {{kText, {"Message", "Description"}}, {kTime, {"Post Created"}}, {kUrl, {"URL"}},
                {kAuthor, {"Facebook Id", "User Name"}}, {kHandle, {"Page Name", "Group Name", "Account"}},
                {kAltText, {"Image Text"}}, {kCard, {"Link Text"}}, {kCardText, {"Description"}}}},
    {.signs = {"platformId", "account.id"},
     .fields = {{kText, {"message", "description"}}, {kUrl, {"postUrl"}}, {kAuthor, {"account.id"}},
                {kHandle, {"account.handle", "account.name"}}, {kAltText, {"imageText"}},
                {kCard, {"title"}}, {kCardText, {"description"}}}},
    // Meltwater: its CSV, and its API
    {.signs = {"Hit Sentence"},
     .fields = {{kText, {"Hit Sentence"}}, {kTitle, {"Opening Text"}}, {kAltText, {"Headline", "Title"}},
                {kAuthor, {"Influencer", "Author Handle", "Author Name"}}}},
    {.signs = {"published_date", "content"},
     .fields = {{kText, {"content.body", "content.opening_text", "content.title"}}, {kTime, {"published_date"}},
                {kAuthor, {"author.external_id", "author.handle", "author.name"}}, {kHandle, {"author.handle"}}}},
    // Talkwalker
    {.signs = {"extra_author_attributes.name"},
     .fields = {{kText, {"content", "content_snippet"}}, {kTime, {"published"}}, {kAltText, {"title"}},
                {kAuthor, {"extra_author_attributes.id", "extra_author_attributes.short_name"}},
                {kHandle, {"extra_author_attributes.name"}}}},
    // Slack
    {.signs = {"ts", "type", "text"},
     .fields = {{kAuthor, {"user", "bot_id"}}, {kHandle, {"user_profile.name"}},
                {kCard, {"attachments.0.title"}}, {kCardText, {"attachments.0.text"}}},
     .notices = {"subtype", {"channel_join", "channel_leave"}}, .may_be_wordless = true},
    // Discord: its API and DiscordChatExporter's JSON, and that tool's CSV
    {.signs = {"embeds", "content"},
     .fields = {{kReplyTo, {"message_reference.message_id", "reference.messageId"}},
                {kCard, {"embeds.0.title"}}, {kCardText, {"embeds.0.description"}}},
     .may_be_wordless = true},
    {.signs = {"AuthorID", "Author"}, .fields = {{kAuthor, {"AuthorID"}}, {kHandle, {"Author"}}}},
    // Kafka Connect's Twitter source
    {.signs = {"User.Id"}, .fields = {{kAuthor, {"User.Id"}}, {kHandle, {"User.ScreenName"}}}},
    // twarc's CSV
    {.signs = {"conversation_id", "author_id"}, .escapes_newlines = true},
  };
  // clang-format on
}

const std::vector<Export>& Exports() {
  static const std::vector<Export> exports = MakeExports();
  return exports;
}

}  // namespace

const Export* FindExport(const std::function<bool(std::string_view name)>& has) {
  const auto found = std::ranges::find_if(
      Exports(), [&has](const Export& each) { return std::ranges::all_of(each.signs, has); });
  return found == Exports().end() ? nullptr : &*found;
}

bool MayBeSign(std::string_view member) {
  static const auto starts = [] {
    absl::flat_hash_set<std::string_view> all;
    for (const Export& each : Exports()) {
      const std::string_view sign = each.signs.front();
      all.insert({sign, sign.substr(0, sign.find('.'))});
    }
    return all;
  }();
  return starts.contains(member);
}

}  // namespace groundswell::ingest
