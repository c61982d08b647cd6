-- The project's admitted proofs.
SELECT d.name, d.file, d.line
FROM declarations AS d JOIN libraries AS l ON l.id = d.library_id
WHERE l.role = 'project' AND d.admitted
ORDER BY d.name;

-- The axioms that declarations of the project use directly, the most used first.
SELECT axiom.name, count(DISTINCT e.source) AS users
FROM edges AS e
JOIN declarations AS axiom ON axiom.id = e.target AND axiom.kind = 'axiom'
JOIN declarations AS user ON user.id = e.source
JOIN libraries AS l ON l.id = user.library_id AND l.role = 'project'
GROUP BY axiom.id
ORDER BY users DESC, axiom.name;

-- The axioms that one theorem rests on.
WITH RECURSIVE reached (id) AS (
  SELECT id FROM declarations WHERE name = 'Demo.Main.private_axiom'
  UNION
  SELECT used.value FROM reached JOIN declarations AS d USING (id), json_each(d.statement_uses) AS used
  UNION
  SELECT used.value FROM reached JOIN declarations AS d USING (id), json_each(d.body_uses) AS used
)
SELECT name FROM reached JOIN declarations USING (id) WHERE kind = 'axiom' ORDER BY name;

-- Theorems of the project that nothing uses.
SELECT d.name
FROM declarations AS d JOIN libraries AS l ON l.id = d.library_id
WHERE l.role = 'project' AND d.kind = 'theorem' AND d.id NOT IN (SELECT target FROM edges)
ORDER BY d.name;
