package dev.braid.execution;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.braid.function.LocalDialect;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;

/**
 * Carries arrays, for which the driver has no vectors, as JSON text. Every element is a JSON string, since DuckDB reads
 * a JSON number as a DOUBLE.
 */
final class DuckArrays {
    private static final String BEFORE_CHRIST = " (BC)";
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private DuckArrays() {}

    /** SQL that turns the text into an array. */
    static String parseSql(String text, DataType type) {
        return "CAST(CAST(CAST(" + text + " AS JSON) AS " + ofStrings(type) + ") AS "
                + LocalDialect.SYNTAX.castType(type) + ")";
    }

    /** SQL that turns an array into the text. */
    static String printSql(String array, DataType type) {
        return "CAST(to_json(CAST(" + array + " AS " + ofStrings(type) + ")) AS VARCHAR)";
    }

    static ColumnVector toText(ColumnVector arrays) {
        ColumnVector texts = new ColumnVector(DataType.STRING, arrays.size());
        TextBuffer text = new TextBuffer();
        for (int row = 0; row < arrays.size(); row++) {
            if (arrays.isNull(row)) {
                texts.appendNull();
            } else {
                text.truncate(0);
                print(arrays, row, text);
                texts.appendBytes(text.bytes(), 0, text.length());
            }
        }
        return texts;
    }

    static ColumnVector fromText(ColumnVector texts, DataType type) {
        ColumnVector arrays = new ColumnVector(type, texts.size());
        try (JsonParser json = JSON.createParser(texts.bytes(), 0, texts.end(texts.size() - 1))) {
            for (int row = 0; row < texts.size(); row++) {
                if (texts.isNull(row)) {
                    arrays.appendNull();
                } else {
                    json.nextToken();
                    parse(json, arrays);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return arrays;
    }

    private static String ofStrings(DataType type) {
        return type.kind() == Kind.ARRAY ? ofStrings(type.elementType()) + "[]" : "VARCHAR";
    }

    private static void print(ColumnVector values, int row, TextBuffer text) {
        if (values.isNull(row) || values.holdsBytes()) {
            text.appendJson(values, row);
        } else if (values.type().kind() == Kind.ARRAY) {
            text.append('[');
            for (int i = values.start(row); i < values.end(row); i++) {
                print(values.elements(), i, i > values.start(row) ? text.append(',') : text);
            }
            text.append(']');
        } else if (DuckVectors.isNanos(values.type())) {
            text.append("\"" + DuckVectors.nanos(values, row) + "\"");
        } else {
            text.append('"').append(values, row).append('"');
        }
    }

    private static void parse(JsonParser json, ColumnVector target) throws IOException {
        if (json.currentToken() == JsonToken.VALUE_NULL) {
            target.appendNull();
        } else if (json.currentToken() == JsonToken.START_ARRAY) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                parse(json, target.elements());
            }
            target.endArray();
        } else if (DuckVectors.isNanos(target.type())) {
            DuckVectors.appendNanos(new BigInteger(json.getText()), target);
        } else if (target.type().isFloating()) {
            // DuckDB's digits are the value's, though not always the fewest that Values would ask of a FLOAT.
            String digits = json.getText().replace("inf", "Infinity").replace("nan", "NaN");
            target.appendDouble(
                    target.type().kind() == Kind.FLOAT ? Float.parseFloat(digits) : Double.parseDouble(digits));
        } else {
            target.append(target.type().isTemporal() ? isoYear(json.getText()) : json.getText());
        }
    }

    private static String isoYear(String time) {
        if (!time.contains(BEFORE_CHRIST)) {
            return time;
        }
        int yearEnd = time.indexOf('-');
        String year = String.valueOf(Integer.parseInt(time, 0, yearEnd, 10) - 1);
        return "-" + "0".repeat(Math.max(0, 4 - year.length())) + year
                + time.substring(yearEnd).replace(BEFORE_CHRIST, "");
    }
}
