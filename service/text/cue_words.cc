#include "text/cue_words.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/style.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

// Each list leaves out those that are also common words of another of these languages.
constexpr std::string_view kFirstPerson =
    "i i'm i've i'd me my myself imo yo mi mis eu meu minha je j'ai moi mon ich mich mir mein "
    "meine io mio mia ik mij mijn jag jeg minä mä mnie mój jsem benim bana aku saya gue gua ako "
    "tôi mình я мне меня мой моя мені мене εγώ μου אני שלי أنا انا मैं मुझे मेरा 나는 내가 저는 제가 "
    "私 僕 俺 我 ฉัน ผม";

constexpr std::string_view kChatty =
    "you your you're you'll yours think thought guess maybe probably hope wish feel believe wonder "
    "would wouldn't could should might if seems opinion suppose doubt lol lmao haha omg wtf fuck "
    "fucking shit damn yeah yep nah oh wow guys dude bro ok okay thanks please sorry love hate "
    "creo quizás ojalá jaja jajaja gracias mierda você vc acho talvez kkk kkkk obrigado pense "
    "crois mdr ptdr merci putain dich dir glaube denke vielleicht danke scheiße penso forse grazie "
    "jij denk misschien myślę chyba bence galiba kamu wkwk mungkin ты тебя тебе думаю наверное "
    "спасибо мабуть дякую انت هههه شكرا ㅋㅋ ㅋㅋㅋ ㅎㅎ あなた 思う 笑 你 觉得 哈哈";

constexpr std::string_view kReporting =
    "breaking urgent developing confirm confirms confirmed unconfirmed report reports reported "
    "reportedly reporting according say says said tells told announce announces announced "
    "announcement statement official officials officially source sources spokesman spokesperson "
    "spokeswoman claims claimed warns warned declares declared unveils reveals alert update "
    "urgente según confirma confirmado informa reportan anuncia anunció comunicado fuentes oficial "
    "alerta afirma diz selon annonce confirme communiqué officiel alerte eilmeldung laut meldet "
    "bestätigt berichtet sprecher offiziell annuncia conferma ufficiale volgens meldt bevestigt "
    "według pilne informuje açıkladı açıklama duyurdu menurut resmi umumkan срочно сообщает "
    "сообщают сообщил заявил заявила подтвердил официально терміново повідомляє заявив офіційно "
    "عاجل مصادر يعلن تعلن أعلن رسميا فوری דיווח 속보 발표 速報 発表 報道 快讯 突发 宣布 报道";

}  // namespace

CueWords::CueWords() {
  const auto add = [this](std::string_view words, unsigned marks) {
    for (const Token& token : Tokenize(words)) {
      auto entry = std::ranges::find(entries_, token.hash, &Entry::word);
      if (entry == entries_.end()) entry = entries_.insert(entry, {token.hash});
      entry->marks |= marks;
    }
  };
  add(kFirstPerson, Style::kFirstPerson | Style::kChatty);
  add(kChatty, Style::kChatty);
  add(kReporting, Style::kReporting);
  // About one factor in fifty gives each word a place of its own.
  for (std::size_t i = 1; i < entries_.size();) {
    if (std::exchange(places_[PlaceOf(entries_[i].word)], i) == 0) {
      ++i;
      continue;
    }
    places_ = {};
    factor_ += 0x9E3779B97F4A7C16;
    i = 1;
  }
}

}  // namespace groundswell::text
