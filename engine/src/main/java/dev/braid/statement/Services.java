package dev.braid.statement;

import dev.braid.access.AccessControl;
import dev.braid.catalog.Catalogs;
import dev.braid.catalog.Settings;
import dev.braid.execution.Runner;
import dev.braid.plan.Planner;
import java.util.function.Supplier;

/**
 * The parts of an engine that statements use.
 *
 * @param planner gives the engine's one planner, which is costly to load and so waits for the first query
 */
public record Services(
        Settings settings, Catalogs catalogs, AccessControl access, Supplier<Planner> planner, Runner runner) {}
