package dev.braid.execution;

import dev.braid.catalog.Source;
import dev.braid.catalog.Table;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.Split;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The part of a query that one source runs.
 *
 * @param id its index in {@link QueryPlan#fragments()}
 * @param tables the tables that it reads
 * @param estimatedRows a guess at its size
 * @param comparesValues whether its rows depend on how its source compares any column but an integer primary key
 * @param splitter gives the request for a part of its only table; null if it cannot be read in parts
 */
public record Fragment(
        int id,
        Source source,
        List<Table> tables,
        ReadRequest request,
        double estimatedRows,
        boolean comparesValues,
        @Nullable Function<Split, ReadRequest> splitter) {}
