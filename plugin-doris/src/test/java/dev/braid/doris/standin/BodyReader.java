package dev.braid.doris.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Splits a load's body into rows of fields, by its headers alone. A NULL is null. */
final class BodyReader {
    private BodyReader() {}

    static void read(InputStream body, Map<String, String> headers, List<String> fields, Consumer<List<String>> rows)
            throws IOException {
        if (headers.getOrDefault("format", "csv").equals("csv")) {
            csv(body, headers, rows);
        } else if ("true".equals(headers.get("read_json_by_line"))) {
            json(body, "true".equals(headers.get("num_as_string")), fields, rows);
        } else {
            throw new IOException("JSON data is not a single value");
        }
    }

    private static void json(InputStream body, boolean exactNumbers, List<String> fields, Consumer<List<String>> rows)
            throws IOException {
        JsonParser parser =
                new JsonFactory().disable(JsonParser.Feature.AUTO_CLOSE_SOURCE).createParser(body);
        for (int line = 1; parser.nextToken() == JsonToken.START_OBJECT; line++) {
            String[] row = new String[fields.size()];
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                row[fields.indexOf(name)] = value(parser, exactNumbers);
            }
            if (parser.currentLocation().getLineNr() != line) {
                throw new IOException("Line " + line + " is not one JSON object");
            }
            rows.accept(Arrays.asList(row));
        }
    }

    private static String value(JsonParser parser, boolean exactNumbers) throws IOException {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            StringJoiner items = new StringJoiner(", ", "[", "]");
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(
                        parser.currentToken() == JsonToken.VALUE_STRING
                                ? '"' + parser.getText() + '"'
                                : parser.getText());
            }
            return items.toString();
        } else if (parser.currentToken().isNumeric() && !exactNumbers) {
            return Double.toString(parser.getDoubleValue());
        }
        return parser.currentToken() == JsonToken.VALUE_NULL ? null : parser.getText();
    }

    private static void csv(InputStream body, Map<String, String> headers, Consumer<List<String>> rows)
            throws IOException {
        byte[] separator = delimiter(headers.getOrDefault("column_separator", "\t"));
        byte[] lineEnd = delimiter(headers.getOrDefault("line_delimiter", "\n"));
        int enclose = headers.containsKey("enclose") ? headers.get("enclose").charAt(0) : -1;
        int escape = headers.containsKey("escape") ? headers.get("escape").charAt(0) : -1;
        Field field = new Field();
        List<String> row = new ArrayList<>();
        boolean enclosed = false;
        boolean escaped = false;
        byte[] buffer = new byte[1 << 16];
        for (int read = body.read(buffer); read >= 0; read = body.read(buffer)) {
            for (int i = 0; i < read; i++) {
                int next = buffer[i] & 0xFF;
                field.write(next);
                if (enclosed) {
                    enclosed = escaped || next != enclose;
                    escaped = !escaped && next == escape;
                } else if (next == enclose && field.size() == 1) {
                    enclosed = true;
                } else if (field.endsWith(separator)) {
                    row.add(field.take(separator, enclose, escape));
                } else if (field.endsWith(lineEnd)) {
                    row.add(field.take(lineEnd, enclose, escape));
                    rows.accept(row);
                    row = new ArrayList<>();
                }
            }
        }
    }

    private static byte[] delimiter(String header) {
        return header.startsWith("\\x")
                ? HexFormat.of().withPrefix("\\x").parseHex(header)
                : header.replace("\\n", "\n").getBytes(UTF_8);
    }

    private static final class Field extends ByteArrayOutputStream {
        boolean endsWith(byte[] end) {
            return count >= end.length && Arrays.equals(buf, count - end.length, count, end, 0, end.length);
        }

        /** As Doris does, this drops the enclosure, then looks for NULL, and then drops the escapes. */
        String take(byte[] end, int enclose, int escape) {
            int quote = count - end.length >= 2 && buf[0] == enclose ? 1 : 0;
            String raw = new String(buf, quote, count - end.length - 2 * quote, UTF_8);
            reset();
            if (raw.equals("\\N")) {
                return null;
            }
            return raw.indexOf(escape) < 0 ? raw : raw.replaceAll("(?s)\\x{%x}(.)".formatted(escape), "$1");
        }
    }
}
