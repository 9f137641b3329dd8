<?php

namespace App\Models;

use Illuminate\Database\Eloquent\Model;
use Illuminate\Database\Eloquent\ModelNotFoundException;

// The database fills id and created_at. Leave $incrementing on: it is what reads the new id back.
abstract class KeyedByTime extends Model
{
    public $timestamps = false;
    protected $keyType = 'string';  // without this, a new id is silently read as a number
    protected $casts = ['created_at' => 'datetime'];
    protected $fillable = ['total'];

    abstract protected function isValidKey(mixed $value): bool;

    // A malformed id in a URL is not found.
    public function resolveRouteBindingQuery($query, $value, $field = null): mixed
    {
        if (($field ?? $this->getRouteKeyName()) === 'id' && !$this->isValidKey($value)) {
            throw (new ModelNotFoundException())->setModel(static::class, $value);
        }
        return parent::resolveRouteBindingQuery($query, $value, $field);
    }
}
