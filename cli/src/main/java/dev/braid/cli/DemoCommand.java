package dev.braid.cli;

import dev.braid.Script;
import dev.braid.Session;
import dev.braid.cli.format.Format;
import dev.braid.cli.format.Output;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** A tour of Braid, or a place to try it. */
@Command(
        name = "demo",
        description =
                "Joins and copies between two embedded databases, which vanish afterwards. With -e, -f or --shell,"
                        + " it runs your statements on them.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DemoCommand implements Runnable {
    @ParentCommand
    private Main main;

    @Option(names = "--shell", description = "Opens the shell in place of the tour.")
    private boolean shell;

    @Override
    public void run() {
        Demo demo = Demo.start(main.process().installation());
        try (Cleanup cleanup = new Cleanup(demo::close)) {
            if (shell || main.hasScripts()) {
                main.shell(demo.engine());
            } else {
                tour(demo);
            }
        }
    }

    /** Shows each paragraph of the tour as it is written, and then runs it. */
    private void tour(Demo demo) {
        try (Session session = demo.engine().openSession()) {
            Output page = new Output(main.process().out(), true);
            Runner runner = new Runner(session, main.process(), Format.TABLE, true, false);
            for (String paragraph : Demo.resource("demo-tour.sql").split("\n\n")) {
                page.println(paragraph.strip());
                Script.parse(paragraph).statements().forEach(runner::run);
                page.println("");
            }
        }
    }
}
