-- Seats of {name, key, gone} become the members of a Room. A damaged row stays as it is, and is refused when asked for.
ALTER TABLE rooms ADD COLUMN level TEXT DEFAULT 'smart';
ALTER TABLE rooms RENAME COLUMN seats TO members;
UPDATE rooms SET members = (
    SELECT json_group_array(json_object(
        'user', json_extract(value, '$.key') || '.' || key, 'name', json_extract(value, '$.name'),
        'bot', CASE WHEN json_extract(value, '$.key') IS NULL THEN 'smart' END,
        'seat', CASE WHEN start IS NOT NULL THEN key END
    )) FROM json_each(members) WHERE type = 'object' AND NOT json_extract(value, '$.gone')
) WHERE json_valid(members);
