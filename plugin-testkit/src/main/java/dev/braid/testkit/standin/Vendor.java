package dev.braid.testkit.standin;

import com.alibaba.druid.DbType;
import java.sql.DatabaseMetaData;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * How H2 passes for a server.
 *
 * @param parser the grammar that every statement must meet
 * @param answers pairs of a pattern for a statement about the server itself, and the statement that H2 runs for it
 * @param rewrite turns what H2 lacks of the vendor's SQL into its own
 * @param product answers of {@link DatabaseMetaData} methods without arguments, by the method's name
 */
public record Vendor(
        String h2Mode,
        DbType parser,
        Map<String, String> answers,
        UnaryOperator<String> rewrite,
        Map<String, Object> product) {}
