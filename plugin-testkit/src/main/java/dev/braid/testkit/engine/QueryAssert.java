package dev.braid.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Column;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assertions about one run of a statement. A row is its values joined by {@code ", "}, with NULL as {@code NULL}. */
public final class QueryAssert {
    private final TestEngine engine;
    private final String sql;
    private final @Nullable Object[] parameters;
    private final Answer answer;
    private final long rowsRead;
    private String description;

    QueryAssert(TestEngine engine, String sql, @Nullable Object[] parameters) {
        this.engine = engine;
        this.sql = sql;
        this.parameters = parameters;
        this.answer = engine.answer(sql, parameters);
        this.rowsRead = engine.session().progress().rowsRead();
        this.description = sql;
    }

    /** Adds what to change, should a later assertion fail. */
    public QueryAssert advising(String advice) {
        description = advice + "\n" + sql;
        return this;
    }

    /** Exactly these rows, in this order. */
    public QueryAssert returns(String... rows) {
        assertThat(success().lines()).as(description).containsExactly(rows);
        return this;
    }

    public QueryAssert returnsInAnyOrder(String... rows) {
        assertThat(success().lines()).as(description).containsExactlyInAnyOrder(rows);
        return this;
    }

    /** The result's types, such as {@code DECIMAL(15,2)}. */
    public QueryAssert hasTypes(String... types) {
        assertThat(success().types()).as(description).containsExactly(types);
        return this;
    }

    public QueryAssert hasColumns(String... names) {
        assertThat(success().columns().stream().map(Column::name))
                .as(description)
                .containsExactly(names);
        return this;
    }

    /** The statement changed so many rows. */
    public QueryAssert updates(long count) {
        assertThat(success().updateCount()).as(description).isEqualTo(count);
        return this;
    }

    /** So many rows came from the sources, which shows what was pushed down. */
    public QueryAssert fetches(long count) {
        success();
        assertThat(rowsRead)
                .as(() -> description + "\nrows fetched by " + sent())
                .isEqualTo(count);
        return this;
    }

    /** The SQL sent to the sources holds each of these pieces. */
    public QueryAssert sends(String... pieces) {
        success();
        assertThat(sent()).as(description).contains(pieces);
        return this;
    }

    /** The SQL sent to the sources holds none of these pieces, in any case. */
    public QueryAssert doesNotSend(String... pieces) {
        success();
        assertThat(sent()).as(description).isNotEmpty().doesNotContainIgnoringCase(pieces);
        return this;
    }

    /** The query gives the same rows, in any order, with {@code enable_pushdown} off. */
    public QueryAssert isSameWithoutPushdown() {
        List<String> local = engine.withoutPushdown(() -> engine.rows(sql, parameters));
        assertThat(success().lines())
                .as(() -> description + "\nsent as " + sent())
                .containsExactlyInAnyOrderElementsOf(local);
        return this;
    }

    /** The statement failed with this code, and its message holds each of these pieces. */
    public QueryAssert fails(ErrorCode code, String... pieces) {
        BraidException failure = failure();
        if (failure.code() != code) {
            throw new AssertionError(description + "\nshould fail with " + code + ", not " + failure.code(), failure);
        }
        return failsSaying(pieces);
    }

    /** The statement failed with any code, and its message holds each of these pieces. */
    public QueryAssert failsSaying(String... pieces) {
        BraidException failure = failure();
        for (String piece : pieces) {
            assertThat(failure.getMessage()).as(description).contains(piece);
        }
        return this;
    }

    /** The statement's failure, which it must have. */
    public BraidException failure() {
        BraidException failure = answer.failure();
        if (failure == null) {
            throw new AssertionError(description + "\nshould fail, but gave " + answer.lines());
        }
        return failure;
    }

    /** The statement's answer, which must be no failure. */
    public Answer success() {
        BraidException failure = answer.failure();
        if (failure != null) {
            throw new AssertionError(description + "\nfailed with " + failure.code(), failure);
        }
        return answer;
    }

    private String sent() {
        return String.join("\n", engine.sourceQueries(sql, parameters));
    }
}
