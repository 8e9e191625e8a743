package dev.braid;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    /** From top to bottom. */
    private static final List<String> PACKAGES = List.of(
            "dev.braid.jdbc..",
            "dev.braid",
            "dev.braid.statement..",
            "dev.braid.access..",
            "dev.braid.plan..",
            "dev.braid.execution..",
            "dev.braid.function..",
            "dev.braid.remote..",
            "dev.braid.catalog..",
            "dev.braid.plugin..",
            "dev.braid.sql..");

    private static final String[] API = {"dev.braid", "dev.braid.access", "dev.braid.jdbc"};

    private static final JavaClasses ENGINE = new ClassFileImporter()
            .importUrl(Braid.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyPackageHasItsPlaceInTheOrder() {
        assertThat(ENGINE.that(resideOutsideOfPackages(PACKAGES.toArray(String[]::new))))
                .isEmpty();
    }

    @Test
    void aPackageUsesOnlyThoseBelowIt() {
        for (int i = 1; i < PACKAGES.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage(PACKAGES.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(PACKAGES.subList(0, i).toArray(String[]::new))
                    .check(ENGINE);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.calcite.., dev.braid.plan..",
        "org.duckdb.., dev.braid.execution.. dev.braid.function..",
        "com.google.inject.., dev.braid"
    })
    void aLargeLibraryStaysInItsPackages(String library, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users.split(" "))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(ENGINE);
    }

    @Test
    void theApiShowsOnlyItsOwnTypesAndThoseOfTheSpiAndTheJdk() {
        Stream<JavaClass> shown = ENGINE.stream()
                .filter(resideInAnyPackage(API))
                .filter(ArchitectureTest::isPublic)
                .flatMap(ArchitectureTest::signatureTypes)
                .map(JavaClass::getBaseComponentType)
                .filter(type -> !type.isPrimitive());

        assertThat(shown.filter(resideOutsideOfPackages(API))
                        .map(JavaClass::getPackageName)
                        .distinct())
                .isNotEmpty()
                .allMatch(name -> name.matches("(dev\\.braid\\.spi|javax?)\\b.*"));
    }

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(PUBLIC)
                && type.getEnclosingClass().map(ArchitectureTest::isPublic).orElse(true);
    }

    private static Stream<JavaClass> signatureTypes(JavaClass type) {
        Stream<JavaClass> members = type.getAllMembers().stream()
                .filter(member -> member.getModifiers().contains(PUBLIC)
                        || member.getModifiers().contains(JavaModifier.PROTECTED))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream());
        return Stream.concat(members, type.getAllClassesSelfIsAssignableTo().stream());
    }
}
