package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.sql.Lexer;
import dev.braid.sql.Quotes;
import dev.braid.sql.Token;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows which parts of properties and URLs are secret, and keeps one catalog's out of any text. */
public final class Secrets {
    /** What stands in a secret's place. */
    public static final String MASK = "******";

    static final Pattern REFERENCE = Pattern.compile("\\$\\{ENV:([\\w.-]+)}");

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)(password\\d?|passwd|passphrase|pwd|secret|token|credentials?|signature|(access|api|private|secret)[_.-]?key)$");
    private static final Pattern URL = Pattern.compile("(?i)\\W*(jdbc:|\\w+://)");
    private static final String USER = "(?:\\$\\{[^}]*}|[^/:@?;])*+";

    /** {@code //user:secret@host}, where it is not a port with a later {@code @}, and {@code :user/secret@host}. */
    private static final Pattern ACCOUNT = Pattern.compile(
            "(?s)(?://" + USER + ":(?!\\d+[/;?,:].*=)|^jdbc:(?:\\w+:)++(?!/)" + USER + "/(?!/))([^?;]*(?=@)|.*?(?=@))");

    /** A secret shorter than this is hidden only as a whole word, so that a password like "a" garbles no message. */
    private static final int SHORT = 10;

    private final Pattern known;

    private record Span(int start, int end) {}

    /** The secrets among a catalog's resolved properties. */
    Secrets(Map<String, String> properties) {
        this(properties.entrySet());
    }

    private Secrets(Collection<Map.Entry<String, String>> properties) {
        String any = properties.stream()
                .flatMap(property -> spans(property.getKey(), property.getValue()).stream()
                        .map(span -> property.getValue().substring(span.start(), span.end())))
                .flatMap(secret -> Stream.of(secret, JdbcUrls.decode(secret), secret.replaceAll("^[{\"]|[}\"]$", "")))
                .filter(secret -> !secret.isBlank())
                .distinct()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(secret -> secret.length() < SHORT
                        ? "(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})"
                        : Pattern.quote(secret))
                .collect(Collectors.joining("|"));
        this.known = Pattern.compile(any.isEmpty() ? "(?!)" : any);
    }

    /** A property's value as it may be shown. References to the environment stay, since they give nothing away. */
    static String mask(String name, String value) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (Span span : spans(name, value)) {
            boolean harmless = span.start() == span.end()
                    || REFERENCE.matcher(value).region(span.start(), span.end()).matches();
            if (!harmless && span.start() >= copied) {
                masked.append(value, copied, span.start()).append(MASK);
            }
            copied = harmless ? copied : Math.max(copied, span.end());
        }
        return masked.append(value, copied, value.length()).toString();
    }

    /** A statement as it may be shown or kept, even one that does not parse. */
    public static String mask(String statement) {
        return mask(statement, false, (name, value) -> {});
    }

    /** A source's failure, without the secrets of the statement that caused it, which the source may have quoted. */
    public static BraidException redact(BraidException failure, String statement) {
        List<Map.Entry<String, String>> found = new ArrayList<>();
        mask(statement, true, (name, value) -> found.add(Map.entry(name, value)));
        return found.isEmpty()
                ? failure
                : new BraidException(failure.code(), new Secrets(found).redact(String.valueOf(failure.getMessage())));
    }

    /** In the text of a string, which may be a source's own statement, a secret need not have quotes. */
    private static String mask(String statement, boolean inString, BiConsumer<String, String> found) {
        StringBuilder masked = new StringBuilder();
        List<Token> tokens = Lexer.tokens(statement);
        int copied = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean assigned = i > 1 && tokens.get(i - 1).is("=");
            Token before = tokens.get(Math.max(0, assigned ? i - 2 : i - 1));
            boolean identifies = followsIdentifiedBy(tokens, i) || (assigned && isSetPassword(tokens));
            boolean quoted = token.type() == Token.Type.STRING || token.type() == Token.Type.UNCLOSED;
            if (token.start() >= copied
                    && (quoted || identifies || (assigned && (inString || before.type() == Token.Type.STRING)))) {
                String name = identifies ? "password" : before.text();
                String text = token.type() == Token.Type.STRING ? token.text() : token.toString();
                String shown = mask(name, text);
                if (!shown.equals(text)) {
                    found.accept(name, text);
                    found.accept(name, statement.substring(token.start(), endOfValue(tokens, i)));
                } else if (token.type() == Token.Type.STRING) {
                    shown = mask(text, true, found);
                }
                if (!shown.equals(text)) {
                    masked.append(statement, copied, token.start()).append(Quotes.text(shown));
                    copied = endOfValue(tokens, i);
                }
            }
        }
        return masked.append(statement, copied, statement.length()).toString();
    }

    String redact(String text) {
        return known.matcher(text).replaceAll(MASK);
    }

    private static boolean followsIdentifiedBy(List<Token> tokens, int at) {
        return at > 0
                && tokens.get(at - 1).is("BY")
                && !tokens.get(at).is("PASSWORD")
                && tokens.subList(Math.max(0, at - 4), at).stream().anyMatch(token -> token.is("IDENTIFIED"));
    }

    private static boolean isSetPassword(List<Token> tokens) {
        return tokens.get(0).is("SET") && tokens.get(1).is("PASSWORD");
    }

    /** A password with no quotes, or with a stray one inside, runs on through the tokens that touch it. */
    private static int endOfValue(List<Token> tokens, int first) {
        int end = tokens.get(first).end();
        for (Token next : tokens.subList(first + 1, tokens.size())) {
            if (next.start() > end || next.is(",") || next.is(")") || next.is(";")) {
                break;
            }
            end = next.end();
        }
        return end;
    }

    private static boolean isSecret(String name) {
        return SECRET_NAME.matcher(name.strip()).find();
    }

    private static List<Span> spans(String name, String value) {
        List<Span> spans = new ArrayList<>();
        if (isSecret(name)) {
            spans.add(new Span(0, value.length()));
        } else if (name.regionMatches(true, name.length() - 3, "url", 0, 3)
                || URL.matcher(value).lookingAt()) {
            Matcher account = ACCOUNT.matcher(value);
            if (account.find()) {
                spans.add(new Span(account.start(1), account.end(1)));
            }
            JdbcUrls.scan(value).stream()
                    .filter(property -> isSecret(property.name()))
                    .forEach(property -> spans.add(new Span(property.start(), property.end())));
            spans.sort(Comparator.comparingInt(Span::start));
        }
        return spans;
    }
}
