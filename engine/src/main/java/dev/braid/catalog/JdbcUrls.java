package dev.braid.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the driver properties in a JDBC URL, in each of the notations that drivers have. */
final class JdbcUrls {
    private static final Pattern NAME = Pattern.compile("([?&;:(,])\\s*([\\w.%-][\\w.% -]*+)\\s*=\\s*");
    private static final Pattern IN_QUERY = Pattern.compile("[^&]*");
    private static final Pattern IN_LIST = Pattern.compile("\\{(?:[^}]++|}})*+}[^;]*|\"[^\"]*\"[^;]*|[^;]*");
    private static final Pattern IN_BRACKETS = Pattern.compile("[^,)]*");

    private JdbcUrls() {}

    /** A property under its lower-case name, and where its value is. */
    record Property(String name, int start, int end) {}

    /** The part that says which kind of database it is, such as {@code jdbc:h2}. */
    static String scheme(String url) {
        return url.replaceFirst("(?s)^([^:]*:[^:]*):.*", "$1");
    }

    /** Everything that could be a property, even inside the value of another. */
    static List<Property> scan(String url) {
        return NAME.matcher(url)
                .results()
                .map(name -> {
                    Pattern notation = switch (name.group(1)) {
                        case "?", "&" -> IN_QUERY;
                        case ";", ":" -> IN_LIST;
                        default -> IN_BRACKETS;
                    };
                    Matcher value = notation.matcher(url).region(name.end(), url.length());
                    int end = value.lookingAt() ? value.end() : name.end();
                    return new Property(decode(name.group(2)).strip().toLowerCase(Locale.ROOT), name.end(), end);
                })
                .toList();
    }

    static Map<String, String> properties(String url) {
        Map<String, String> properties = new LinkedHashMap<>();
        int consumed = 0;
        for (Property property : scan(url)) {
            if (property.start() >= consumed) {
                properties.put(property.name(), decode(url.substring(property.start(), property.end())));
                consumed = property.end();
            }
        }
        return properties;
    }

    /** Whether a URL could set a property to anything but {@code false}, however a driver decodes it. */
    static boolean enables(String url, String property) {
        Pattern use = Pattern.compile(
                "([?&;:(,]|/(?=[\\w.]+=))[\\s+\\x00-\\x1f]*" + Pattern.quote(property)
                        + "(?![\\w.])(?!\\s*=\\s*false\\s*([&;,)]|$))",
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        return use.matcher(url).find()
                || use.matcher(decode(url)).find()
                || use.matcher(decode(decode(url))).find();
    }

    /** Resolves the escapes that are well formed, and leaves all else. */
    static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
}
