package io.warcflow.pages.metadata;

/** What the words of bylines mean, in the major languages. Each meaning is a bit. */
public final class BylineWords {
    /** Stands before a name. */
    static final int BY = 1;

    /** The same, but so common in other uses that it needs a verb before it, or markup. */
    static final int OF = 1 << 1;

    /** A label, as in "Author: ". */
    static final int AUTHOR = 1 << 2;

    static final int PUBLISHED = 1 << 3;
    static final int MODIFIED = 1 << 4;

    /** What follows is someone else, or another date: "Reviewed by", "Joined". */
    static final int OTHER = 1 << 5;

    static final int AND = 1 << 6;

    /** A lower-case part of a name. */
    static final int PARTICLE = 1 << 7;

    /** Leads from a name or a verb to a date or a category. */
    static final int ON = 1 << 8;

    /** Part of a job title or a degree. */
    static final int JOB = 1 << 9;

    /** Part of a button or a label, and of nobody's name. */
    static final int LABEL = 1 << 10;

    public static final int ORGANIZATION = 1 << 11;

    /** A label for the author, but only with a colon, as in "Text: ". */
    static final int CREDIT = 1 << 12;

    /** The short name of a day, which may also be a person's. */
    static final int WEEKDAY = 1 << 13;

    // A table by the words' hashes. With a string and a HashMap for each word, bylines cost twice as much.
    private static final int SLOT_BITS = 11;
    private static final long[] KEYS = new long[1 << SLOT_BITS];
    private static final int[] MEANINGS = new int[1 << SLOT_BITS];

    static {
        define(BY, "by von par por door av af przez от");
        define(OF, "de di da via od vom");
        define(AUTHOR, """
                author authors writer contributor contributors starter autor autorin autoren autora autores
                auteur auteure autrice autore författare forfatter yazar penulis szerző автор авторы 作者 著者 執筆者 작성자
                글쓴이 الكاتب""");
        define(PUBLISHED, """
                published posted written authored created started submitted asked reported publication date text words
                story article post veröffentlicht geschrieben verfasst erstellt gepostet datum publié écrit rédigé posté
                publicado publicada escrito postado fecha pubblicato scritto gepubliceerd geschreven geplaatst publicerad
                skriven skrevet opublikowano napisane dodano опубликовано дата""");
        define(MODIFIED, """
                updated update modified revised aktualisiert geändert aktualisierung stand jour modifié actualizado
                atualizado actualización aggiornato aggiornamento bijgewerkt uppdaterad aktualizacja обновлено""");
        define(OTHER, """
                reviewed reviewer checked verified approved edited editor translated photo photos photograph photography
                image images illustration illustrations credit sponsored powered presented designed sold sort filter
                joined registered since answered replied reply active deadline until expires effective starts ends
                release released developed delivery arrives foto fotos bild quelle registriert seit inscrit""");
        define(CREDIT, "text words interview texte texto testo tekst текст 文");
        define(WEEKDAY, "mon tue wed thu fri sat sun");
        define(AND, "and und et y e en och og i и");
        define(PARTICLE, "van von de der den del della di da dos das du la le bin ibn al el ter ten zu");
        define(ON, "on in at am um le el em il op den dans en for from of under with");
        define(JOB, """
                editor writer reporter correspondent director manager senior sr chief founder co-founder ceo cto cmo coo
                president vp head lead analyst engineer specialist expert consultant officer contributor columnist
                professor associate assistant marketing content staff certified dietitian university phd ph.d md m.d
                redakteur redakteurin journalist journaliste""");
        define(LABEL, """
                share follow subscribe read reading comment comments min mins minute minutes view views more all about
                home blog category categories tags topic topics last print save login log sign contact posts articles
                profile bio table contents learn click our your this menu search next previous back listen copy link
                facebook twitter linkedin instagram email e-mail uncategorized ago yesterday today teilen kommentare
                message subject title thread forum member guest register join jump recipe newsletter
                monday tuesday wednesday thursday friday saturday sunday""");
        define(ORGANIZATION, """
                inc llc ltd gmbh ag corp corporation company co group media news press publishing times magazine journal
                network foundation association institute university college clinic agency verlag zeitung online digital
                team staff editorial editors redaktion admin administrator""");
    }

    private BylineWords() {}

    /** The meanings of a word, in any case and with any punctuation around it. */
    static int of(String word) {
        return word.equals("&") ? AND : MEANINGS[slotOf(keyOf(word, 0, word.length()))];
    }

    /** The meanings of all words of a text together. */
    public static int inAnyOf(String text) {
        int meanings = 0;
        int from = 0;
        for (int at = 0; at <= text.length(); at++) {
            char c = at < text.length() ? text.charAt(at) : ' ';
            if (c <= '@' ? c != '-' && c != '.' : c == '|' || (c > 0x7F && !Character.isLetter(c))) {
                meanings |= at > from ? MEANINGS[slotOf(keyOf(text, from, at))] : 0;
                from = at + 1;
            }
        }
        return meanings;
    }

    private static void define(int meaning, String words) {
        for (String word : words.replace('\n', ' ').split(" ", -1)) {
            long key = keyOf(word, 0, word.length());
            int slot = slotOf(key);
            KEYS[slot] = key;
            MEANINGS[slot] |= meaning;
        }
    }

    /** A hash of the word in lower case, from its first letter or digit to its last; 0 if it has none. */
    private static long keyOf(String text, int from, int to) {
        long key = 0;
        long running = 0;
        for (int at = from; at < to; at++) {
            char c = text.charAt(at);
            boolean isAsciiLetter = (char) ((c | 0x20) - 'a') <= 'z' - 'a';
            boolean counts = isAsciiLetter || Character.isLetterOrDigit(c);
            int small = isAsciiLetter ? c | 0x20 : Character.toLowerCase(c);
            running = counts || running != 0 ? (running + small) * 0x9E3779B97F4A7C15L : 0;
            key = counts ? running : key;
        }
        return key;
    }

    /** The key's slot, or the free one where it would go. */
    private static int slotOf(long key) {
        int slot = (int) (key >>> (Long.SIZE - SLOT_BITS));
        while (KEYS[slot] != key && KEYS[slot] != 0) {
            slot = (slot + 1) & (KEYS.length - 1);
        }
        return slot;
    }
}
